import { $, el, fold } from './dom.js';
import { call, Problem } from './api.js';
import { ask, drawChat } from './chat.js';
import { drawPicker, setUpPicker } from './picker.js';
import { openSent } from './sent.js';
import { languages, say, setLanguage } from './words.js';

let state;
const otherTabs = new BroadcastChannel('settings');

function report(problem) {
  $('problem').textContent = problem.message;
}

// load draws everything from the server's state.
async function load() {
  state = await call('state');
  if (!state.settings.language) {
    const language = navigator.languages.map((tag) => tag.split('-')[0]).find((tag) => languages.includes(tag)) ?? 'en';
    await call('settings', { language }).catch(report);
    state = await call('state');
  }
  setLanguage(state.settings.language || 'en');
  $('suggestions').replaceChildren(...say('suggestions').map((text) => el('button', { onclick: () => ask(text) }, text)));
  drawSettings();
  drawChat(state.turns);
}

function drawSettings() {
  $('language').value = state.settings.language;
  $('theme').value = document.documentElement.dataset.theme = state.settings.theme;
  drawPicker(state);
  drawGrid().catch(report);
}

let gridsAsked = 0;

async function drawGrid() {
  const mine = ++gridsAsked;
  $('grid').ariaBusy = 'true';
  const grid = await call('grid');
  if (mine !== gridsAsked) return; // a slow engine answered after the next was picked
  $('grid').ariaBusy = 'false';
  $('grid-title').textContent = grid.title;
  $('grid-note').textContent = grid.note;
  $('grid-detail').replaceChildren(...grid.problem ? [new Problem({ code: grid.problem }).message, fold(say('details'), grid.detail)] : []);
  warm(grid);
  $('grid').replaceChildren(...grid.items.map(({ id, label, on, why }) => el('li', { id: 'can-' + id, className: on ? 'on' : 'off' },
    el('span', { className: 'state' }, say(on ? 'on' : 'off')), el('b', {}, label), why && el('small', {}, why))));
}

let warming = { prompt: '', request: new AbortController() };

// warm has a local model read the prompt, once for each model and set of tools.
function warm({ engine, offer, problem }) {
  const prompt = JSON.stringify([state.settings.address, engine, offer]);
  if (prompt === warming.prompt) return;
  warming.request.abort();
  warming = { prompt, request: new AbortController() };
  if (engine.local && !problem && !document.body.classList.contains('busy')) {
    call('warm', {}, warming.request.signal).catch(() => {}); // the next question reports what is wrong
  }
}

let changing = Promise.resolve();

// change applies some settings, after any earlier change, and reports whether it worked.
function change(fields, problemNode = $('problem')) {
  changing = changing.then(async () => {
    problemNode.textContent = '';
    try {
      state.settings = await call('settings', fields);
      otherTabs.postMessage('changed');
      return true;
    } catch (problem) {
      problemNode.textContent = problem.message;
      state = await call('state').catch(() => state); // show what holds, not what was clicked
      return false;
    } finally {
      drawSettings();
    }
  });
  return changing;
}

// refresh shows the settings that hold, which another tab may have changed, and the engine's state.
function refresh() {
  changing = changing.then(async () => {
    if (!state) return;
    const settings = await call('settings');
    if (settings.language !== state.settings.language) return load();
    state.settings = settings;
    drawSettings();
  }).catch(() => {}); // the next question reports a lost desk
}

setUpPicker(change);
$('theme').onchange = ({ target }) => change({ theme: target.value });
$('language').onchange = ({ target }) => change({ language: target.value }).then(load).catch(report);
$('open-sent').onclick = () => openSent().catch(report);
$('open-clear').onclick = () => $('clear').showModal();
$('do-clear').onclick = () => call('clear', {}).then(load).then(() => $('question').focus(), report);

// An answer may have shown that the engine is back, is gone, or takes no tools.
document.addEventListener('answered', refresh);
otherTabs.onmessage = window.onfocus = refresh;

load().catch((problem) => {
  setLanguage('en');
  report(problem);
});
