import { el, fold, setHTML } from './dom.js';
import { call } from './api.js';
import { drawDoubts, wireFigures } from './figures.js';
import { drawImage } from './images.js';
import { omissions, say, toolLabel } from './words.js';

const slowAfter = 15; // seconds without a word from the model

// A Turn is one question and its answer on the page.
export class Turn {
  stored = false; // the chat holds it
  #parts = el('div', { className: 'parts' });
  #status = el('p', { className: 'status' });
  #elapsed = el('span', { className: 'elapsed' });
  #slow = el('p', { className: 'note slow', role: 'status', hidden: true }, say('slow'));
  #approval = el('div', { className: 'approval', role: 'alert', hidden: true });
  #heard = performance.now(); // when the answer last moved
  #clock = setInterval(() => this.#tick(), 250);
  #drawn = []; // each part as JSON, so that an unchanged one keeps its node

  /** @param {string} question @param {import('./images.js').Picture[]} images */
  constructor(question, images = []) {
    this.question = question;
    this.images = images;
    this.node = el('article', { className: 'turn live' },
      images.length > 0 && el('div', { className: 'images' }, ...images.map(drawImage)),
      question && el('h2', { className: 'question' }, question),
      this.#parts, this.#approval, this.#status, this.#slow);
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
      this.#status.replaceChildren(say('status_' + status.kind, status.message, status.seconds ?? 0), this.#elapsed);
      this.#ask(status.approval);
    }
    // A retry is more of the same wait.
    if (Object.keys(changed).length > 0 || !this.#waiting()) this.#heard = performance.now();
    this.#tick();
  }

  #waiting() {
    return ['waiting', 'retrying'].includes(this.#status.dataset.kind);
  }

  #tick() {
    if (this.#status.dataset.kind === 'asking') this.#heard = performance.now();
    const seconds = Math.floor((performance.now() - this.#heard) / 1000);
    this.#elapsed.textContent = seconds >= 2 ? ` · ${seconds} s` : '';
    const slow = this.#waiting() && seconds >= slowAfter;
    const appears = slow && this.#slow.hidden;
    this.#slow.hidden = !slow;
    if (appears) this.#slow.scrollIntoView({ block: 'nearest' });
  }

  // The buttons never take the focus, so a key meant for the next question approves nothing.
  /** @param {{id: string, tool: string, text: string}} [approval] */
  #ask(approval) {
    this.#approval.hidden = !approval;
    if (!approval || approval.id === this.#approval.dataset.id) return;
    this.#approval.dataset.id = approval.id;
    const button = (word) => el('button', {
      className: word,
      onclick(event) {
        // The second half of a double click would answer the next request unread.
        if (event.detail < 2) call('approve', { id: approval.id, allow: word === 'allow' }).catch(() => {}); // the answer reports a lost desk
      },
    }, say(word));
    this.#approval.replaceChildren(
      el('p', {}, say(approval.tool === 'web_search' ? 'approve_search' : 'approve_fetch')),
      el('pre', {}, approval.text),
      el('div', { className: 'row' }, button('decline'), button('allow')));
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
  finish(view, { detail = '', discarded = false, retry }) {
    if (view.parts) this.paint({ count: view.parts.length, changed: view.parts });
    clearInterval(this.#clock);
    for (const node of [this.#status, this.#slow, this.#approval]) node.remove();
    this.node.classList.remove('live');
    this.node.dataset.stop = view.stop;
    const { engine = {}, usage = {}, figures = [], omitted = {} } = view;
    const leftOut = omissions(omitted);
    const facts = [engine.name, engine.model, engine.guided && say('guided'), view.asked, usage.input && say('tokens', usage.input, usage.output)];
    this.node.append(el('footer', {},
      view.note && el('div', { className: 'note' }, view.note, discarded && ' ' + say('discarded'), detail && fold(say('details'), detail)),
      drawDoubts(figures),
      leftOut.length > 0 && el('ul', { className: 'omitted' }, ...leftOut.map((text) => el('li', {}, text))),
      view.sources && drawSources(view.sources),
      el('div', { className: 'row' },
        el('span', { className: 'hint' }, facts.filter(Boolean).join(' · ')),
        el('button', { className: 'retry', onclick: () => retry(this) }, say(view.stop === 'answered' ? 'again' : 'retry')))));
    wireFigures(this.node, figures);
  }
}

function drawPart(part) {
  if (part.kind === 'call') {
    return fillCall(el('details', { className: 'call' }, el('summary'), el('div')), part.call);
  }
  if (part.kind === 'broken') {
    const node = part.source ? fold(part.note, part.problem + '\n\n' + part.source) : el('p', {}, part.note);
    node.classList.add('broken');
    return node;
  }
  const node = el('div', { className: part.kind });
  setHTML(node, part.html);
  return node;
}

function fillCall(node, call) {
  const state = call.running ? 'running' : call.cause ? 'failed' : 'done';
  Object.assign(node.dataset, { state, name: call.name, id: call.id });
  node.firstChild.replaceChildren(
    el('b', {}, toolLabel(call.name)),
    el('code', {}, call.name + (call.input === '{}' ? '' : ' ' + call.input)),
    el('span', { className: 'state' }, say('cause_' + call.cause) || say(call.cut ? 'call_cut' : 'call_' + state)));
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
