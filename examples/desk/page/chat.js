import { $ } from './dom.js';
import * as api from './api.js';
import { attached, takeImages } from './images.js';
import { shownSettings } from './picker.js';
import { Turn } from './turn.js';
import { say } from './words.js';

/** @type {Turn | null} the turn being answered */
let live = null;

// drawChat shows the saved turns.
export function drawChat(views) {
  labelButton();
  if (live) return; // they would include it, half done
  $('turns').replaceChildren(...views.map((view) => {
    const turn = new Turn(view.question, view.images);
    turn.stored = !view.unanswered;
    turn.finish(view, { retry });
    return turn.node;
  }));
  $('welcome').hidden = views.length > 0;
  scrollToEnd();
}

/**
 * ask puts a question, in place of the turn `replaces` if that is given.
 * @param {string} text
 * @param {import('./images.js').Picture[]} [images]
 * @param {Turn} [replaces]
 */
export async function ask(text, images = [], replaces) {
  if (live) return;
  const turn = live = new Turn(text, images);
  const again = Boolean(replaces?.stored);
  if (replaces) replaces.node.hidden = true;
  $('welcome').hidden = true;
  $('problem').textContent = $('announce').textContent = '';
  $('turns').append(turn.node);
  $('question').focus();
  labelButton();
  scrollToEnd();
  scrollTo(0, 0); // in a narrow window the suggestions are below the chat

  const outcome = await api.ask({ text, images, again, shown: shownSettings() }, (frame) => following(() => turn.paint(frame)))
    .catch((problem) => ({ turn: { stop: 'failed', note: problem.message } }));

  // A second try that fell short leaves the first answer in the chat.
  turn.stored = Boolean(outcome.stored);
  const discarded = again && !turn.stored;
  if (discarded) following(() => { replaces.node.hidden = false; });
  else replaces?.node.remove();
  const retryTarget = discarded ? replaces : turn;
  following(() => turn.finish(outcome.turn, {
    detail: outcome.detail,
    discarded,
    retry() {
      if (retryTarget !== turn) turn.node.remove();
      retry(retryTarget);
    },
  }));
  if (outcome.problem) $('problem').textContent = new api.Problem(outcome.problem).message;
  $('announce').textContent = outcome.turn.note ?? say('answered');
  live = null;
  labelButton();
  document.dispatchEvent(new Event('answered'));
}

function retry(turn) {
  ask(turn.question, turn.images, turn);
}

function stop() {
  if (live) api.call('stop', {}).catch((problem) => { $('problem').textContent = problem.message; });
}

function submit() {
  const text = $('question').value;
  if (live || !text.trim() && attached.length === 0) return;
  $('question').value = '';
  ask(text, takeImages());
}

// One button sends and stops, so the keyboard's focus is never lost with it.
function labelButton() {
  $('send').textContent = say(live ? 'stop' : 'send');
  document.body.classList.toggle('busy', Boolean(live));
}

function scrollToEnd() {
  $('scroll').scrollTop = $('scroll').scrollHeight;
}

// following keeps the end in view through a change, unless the trader has scrolled up to read.
function following(change) {
  const { scrollHeight, scrollTop, clientHeight } = $('scroll');
  change();
  if (scrollHeight - scrollTop - clientHeight < 60) scrollToEnd();
}

// The first half of a double click has turned Send into Stop, or Stop into Send.
$('send').onclick = (event) => {
  if (event.detail > 1) event.preventDefault();
};

$('composer').onsubmit = (event) => {
  event.preventDefault();
  if (live) stop();
  else submit();
};

$('question').onkeydown = (event) => {
  if (event.key === 'Enter' && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    submit();
  }
};

document.addEventListener('keydown', (event) => {
  if (event.key !== 'Escape' || document.querySelector('dialog[open]')) return;
  stop();
  $('question').focus(); // an answer can have many figures to tab through
});
