const SURROGATE = /[\ud800-\udfff]/;

/** Returns the function that turns an offset into `text` from UTF-16 units into code points, as Python counts. */
export function codePointOffsets(text: string): (offset: number) => number {
  if (!SURROGATE.test(text)) return (offset) => offset;
  const counts = new Uint32Array(text.length + 1);
  let [offset, count] = [0, 0];
  for (const character of text) {
    counts.fill(++count, offset + 1, offset + 1 + character.length);
    offset += character.length;
  }
  return (offset) => counts[offset];
}
