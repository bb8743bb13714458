export const $ = (id) => document.getElementById(id);

// el makes an element. A string among the children is text, never markup.
export function el(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

const rules = { createHTML: (html) => html };
const policy = window.trustedTypes?.createPolicy('desk', rules) ?? rules;

// setHTML is only for what the server rendered: Markdown and diagrams.
export function setHTML(node, html) {
  node.innerHTML = policy.createHTML(html);
}

// fold makes a disclosure around preformatted text.
export function fold(summary, text, open = false) {
  return el('details', { className: 'fold', open }, el('summary', {}, summary), el('pre', {}, text));
}
