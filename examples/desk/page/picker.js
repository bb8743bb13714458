import { $, el } from './dom.js';
import { say } from './words.js';

const form = $('engine-form');
let current = {};
let engines = [];

// A local server has one field with no default.
const required = { ollama: 'model', 'openai-compatible': 'address' };
const examples = { model: 'qwen3:8b', address: 'http://localhost:8080' };

const engineLabel = (name) => say('engine_' + name) || name;

// drawPicker shows the settings in use.
export function drawPicker(state) {
  ({ settings: current, engines } = state);
  $('open-picker').textContent = say('model_is', current.model || engineLabel(current.engine));
  $('internet').checked = !current.internet_off;
  $('app-tools').checked = !current.app_tools_off;
}

// showFields offers what the selected engine can be told.
function showFields() {
  const engine = engines.find(({ name }) => name === form.elements.engine.value);
  const local = engine.name !== 'offline' && !engine.key_variable;
  for (const [name, shown] of Object.entries({ model: engine.name !== 'offline', address: local, context_tokens: local })) {
    const input = form.elements[name];
    input.parentNode.hidden = !shown;
    input.required = name === required[engine.name];
    input.placeholder = input.required ? examples[name] : say('default');
    input.value = engine.name === current.engine && current[name] || '';
  }
}

// setUpPicker takes the function that applies a change of settings.
export function setUpPicker(change) {
  const apply = (fields) => change(fields, $('picker-problem'));

  $('open-picker').onclick = () => {
    $('engines').replaceChildren(...engines.map(({ name, key_variable, key_missing }) => el('label', { className: 'option' },
      el('input', { type: 'radio', name: 'engine', value: name, checked: name === current.engine, disabled: Boolean(key_missing), onchange: showFields }),
      el('span', {}, el('b', {}, engineLabel(name)), el('small', {}, key_missing ? say('key_missing', key_variable) : say('about_' + name))))));
    showFields();
    $('picker-problem').textContent = '';
    $('picker').showModal();
    form.querySelector(':checked').focus();
  };

  // Moving through the list contacts nothing. Only this does.
  form.onsubmit = async (event) => {
    event.preventDefault();
    const { engine, model, address, context_tokens } = form.elements;
    const fields = { engine: engine.value, model: model.value.trim(), address: address.value.trim(), context_tokens: Number(context_tokens.value) };
    if (await apply(fields)) $('picker').close();
  };

  $('internet').onchange = ({ target }) => apply({ internet_off: !target.checked });
  $('app-tools').onchange = ({ target }) => apply({ app_tools_off: !target.checked });
}
