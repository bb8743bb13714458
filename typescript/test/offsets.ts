// Run by the Go tests of internal/dev/tsgen, with a real answer, its figures,
// and the text that came before its last call.
import assert from "node:assert/strict";
import { stringIndex } from "../offsets.js";
import type { Figure } from "../types/figures.js";
import type { Answer } from "../types/sen.js";

const [answerJSON, figuresJSON, beforeCall] = process.argv.slice(2);
const { text, calls }: Answer = JSON.parse(answerJSON);
const figures: Figure[] = JSON.parse(figuresJSON);

const call = calls?.at(-1);
assert(call);
assert.equal(text.slice(0, stringIndex(text, call.offset)), beforeCall);
assert.deepEqual(
  figures.map((f) => text.slice(stringIndex(text, f.start), stringIndex(text, f.end))),
  ["31999.75", "21000.25"],
);

// The characters take 1, 2, 3 and 4 bytes, and the last takes two units.
assert.deepEqual(
  [-1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 1e12].map((n) => stringIndex("aé€📈", n)),
  [0, 0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 5, 5],
);
assert.equal(stringIndex("", 3), 0);
