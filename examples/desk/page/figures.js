import { $, el } from './dom.js';
import { say, toolLabel } from './words.js';

/** @typedef {{text: string, mark: string, call_id?: string, basis?: string}} Figure */

const doubtful = ['misplaced', 'unsourced', 'old'];

/**
 * wireFigures makes each figure in a turn open its basis.
 * @param {HTMLElement} turn
 * @param {Figure[]} figures
 */
export function wireFigures(turn, figures) {
  for (const button of turn.querySelectorAll('.figure')) {
    const figure = figures[Number(button.dataset.figure)];
    button.title = say('mark_' + figure.mark);
    button.ariaHasPopup = 'dialog';
    button.onclick = (event) => {
      event.preventDefault(); // it may stand in a link
      openBasis(figure);
    };
  }
}

/**
 * drawDoubts lists the figures to check, so that colour is not their only sign.
 * @param {Figure[]} figures
 */
export function drawDoubts(figures) {
  const buttons = figures.flatMap(({ text, mark }, i) => {
    if (!doubtful.includes(mark)) return [];
    const button = el('button', { className: 'figure' }, text);
    Object.assign(button.dataset, { figure: i, mark });
    return [button];
  });
  return buttons.length > 0 && el('p', { className: 'doubts' }, say('doubts'), ...buttons);
}

/** @param {Figure} figure */
function openBasis({ text, mark, call_id, basis }) {
  const call = [...document.querySelectorAll('.call')].find((node) => node.dataset.id === call_id);
  $('basis-title').textContent = text;
  $('basis-body').replaceChildren(
    el('p', {}, say('mark_' + mark)),
    basis ? el('pre', {}, call && el('b', {}, toolLabel(call.dataset.name) + '\n'), basis) : ''); // it can quote a web page
  $('basis').showModal();
}
