/**
 * Turns an offset from Sen, which counts UTF-8 bytes, into an index of a
 * JavaScript string, which counts UTF-16 units. They differ after any accent
 * or emoji.
 *
 *     text.slice(0, stringIndex(text, call.offset))
 *     text.slice(stringIndex(text, figure.start), stringIndex(text, figure.end))
 *
 * An offset inside a character gives that character's start, and one outside
 * the text gives the nearer end.
 */
export function stringIndex(text: string, byteOffset: number): number {
  const mostBytes = 3 * text.length;
  const room = new Uint8Array(Math.max(0, Math.min(byteOffset, mostBytes)));
  return new TextEncoder().encodeInto(text, room).read;
}
