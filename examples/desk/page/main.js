import { $, el } from './dom.js';
import { call } from './api.js';
import { ask, drawChat } from './chat.js';
import { drawPicker, setUpPicker } from './picker.js';
import { openSent } from './sent.js';
import { languages, say, setLanguage } from './words.js';

let state;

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
  $('grid-detail').textContent = grid.detail ?? '';
  $('grid').replaceChildren(...grid.items.map(({ id, label, on, why }) => el('li', { id: 'can-' + id, className: on ? 'on' : 'off' },
    el('span', { className: 'state' }, say(on ? 'on' : 'off')), el('b', {}, label), why && el('small', {}, why))));
}

let changing = Promise.resolve();

// change applies some settings, after any earlier change, and reports whether it worked.
function change(fields, problemNode = $('problem')) {
  changing = changing.then(async () => {
    problemNode.textContent = '';
    try {
      state.settings = await call('settings', fields);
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

setUpPicker(change);
$('theme').onchange = ({ target }) => change({ theme: target.value });
$('language').onchange = ({ target }) => change({ language: target.value }).then(load).catch(report);
$('open-sent').onclick = () => openSent().catch(report);
$('open-clear').onclick = () => $('clear').showModal();
$('do-clear').onclick = () => call('clear', {}).then(load).then(() => $('question').focus(), report);

// An answer may have shown that the engine is back, is gone, or takes no tools.
document.addEventListener('answered', () => drawGrid().catch(() => {}));

load().catch((problem) => {
  setLanguage('en');
  report(problem);
});
