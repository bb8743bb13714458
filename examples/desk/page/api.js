import { say } from './words.js';

// A Problem is a failure of the desk itself, as a sentence for the trader.
export class Problem extends Error {
  constructor({ code, detail }) {
    super(say('problem_' + code) + (detail ? ` (${detail})` : ''));
  }
}

async function request(path, body) {
  const options = body && { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch('api/' + path, options).catch(gone);
  if (!response.ok) throw new Problem(await response.json().catch(gone));
  return response;
}

function gone() {
  throw new Problem({ code: 'gone' });
}

// call gets path, or posts body to it.
export async function call(path, body) {
  return (await request(path, body)).json().catch(gone);
}

// ask hands each frame of the answer to paint, and returns the outcome.
export async function ask(question, paint) {
  const reader = (await request('ask', question)).body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = '';
  for (;;) {
    const { value, done } = await reader.read().catch(gone);
    if (done) gone();
    const lines = (pending + value).split('\n');
    pending = lines.pop();
    for (const line of lines) {
      const frame = JSON.parse(line);
      if (frame.done) return frame.done;
      paint(frame);
    }
  }
}
