import { el, fold, setHTML } from './dom.js';
import { say } from './words.js';

// A Turn is one question and its answer on the page.
export class Turn {
  stored = false; // the chat holds it
  #parts = el('div', { className: 'parts' });
  #status = el('p', { className: 'status' });
  #drawn = []; // each part as JSON, so that an unchanged one keeps its node

  constructor(question) {
    this.question = question;
    this.node = el('article', { className: 'turn live' }, el('h2', { className: 'question' }, question), this.#parts, this.#status);
    this.paint({ count: 0, status: { kind: 'waiting' } });
  }

  paint({ count, changed = {}, status }) {
    for (const [i, part] of Object.entries(changed)) this.#draw(Number(i), part);
    while (this.#drawn.length > count) {
      this.#drawn.pop();
      this.#parts.lastChild.remove();
    }
    if (status) {
      this.#status.dataset.kind = status.kind;
      this.#status.textContent = say('status_' + status.kind, status.message, status.seconds ?? 0);
    }
  }

  #draw(i, part) {
    const json = JSON.stringify(part);
    if (json === this.#drawn[i]) return;
    this.#drawn[i] = json;
    const old = this.#parts.children[i];
    if (part.kind === 'call' && old?.classList.contains('call')) {
      fillCall(old, part.call); // stays open, and keeps the focus
    } else if (old) {
      old.replaceWith(drawPart(part));
    } else {
      this.#parts.append(drawPart(part));
    }
  }

  // finish draws the turn as it ended. Detail is the error behind a failure,
  // and a discarded turn is a second try that the chat did not keep.
  finish(view, { detail, discarded, retry }) {
    if (view.parts) this.paint({ count: view.parts.length, changed: view.parts });
    this.#status.remove();
    this.node.classList.remove('live');
    this.node.dataset.stop = view.stop;
    const { engine = {}, usage = {} } = view;
    const facts = [engine.name, engine.model, view.asked, usage.input && say('tokens', usage.input, usage.output)];
    this.node.append(el('footer', {},
      view.note && el('div', { className: 'note' }, view.note, discarded && ' ' + say('discarded'), detail && fold(say('details'), detail)),
      view.sources && drawSources(view.sources),
      el('div', { className: 'row' },
        el('span', { className: 'hint' }, facts.filter(Boolean).join(' · ')),
        el('button', { className: 'retry', onclick: () => retry(this) }, say(view.stop === 'answered' ? 'again' : 'retry')))));
  }
}

function drawPart(part) {
  if (part.kind === 'call') {
    return fillCall(el('details', { className: 'call' }, el('summary'), el('div')), part.call);
  }
  if (part.kind === 'broken') {
    const node = fold(say('broken_diagram'), part.problem + '\n\n' + part.source);
    node.classList.add('broken');
    return node;
  }
  const node = el('div', { className: part.kind });
  setHTML(node, part.html);
  return node;
}

const toolLabel = (name) => say('tool_' + name) || name;

function fillCall(node, call) {
  const state = call.running ? 'running' : call.cause ? 'failed' : 'done';
  Object.assign(node.dataset, { state, name: call.name });
  node.firstChild.replaceChildren(
    el('b', {}, toolLabel(call.name)),
    el('code', {}, call.name + (call.input === '{}' ? '' : ' ' + call.input)),
    el('span', { className: 'state' }, say('cause_' + call.cause) || say('call_' + state)));
  node.lastChild.replaceChildren(
    call.input === '{}' ? '' : el('pre', { className: 'input' }, call.input),
    el('pre', {}, call.running ? say('call_running') : call.result));
  return node;
}

function drawSources(sources) {
  const item = ({ tool, title, url, site, as_of }) => el('li', {},
    url ? el('a', { href: url, title: url, target: '_blank', rel: 'noreferrer' }, title, ' ', el('span', { className: 'site' }, `(${site})`))
      : el('span', {}, title ?? toolLabel(tool)),
    el('code', {}, tool),
    el('span', { className: 'date' }, as_of ?? say('date_unknown')));
  return el('details', { className: 'sources', open: sources.length <= 5 },
    el('summary', {}, say('sources', sources.length)), el('ul', {}, ...sources.map(item)));
}
