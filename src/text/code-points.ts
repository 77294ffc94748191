const SURROGATE_PAIRS = /[\ud800-\udbff][\udc00-\udfff]/g;

export const countCodePoints = (text: string): number =>
  text.length - (text.match(SURROGATE_PAIRS)?.length ?? 0);

/** Returns the function that turns an offset into `text` from UTF-16 units into code points, as Python counts. */
export function codePointOffsets(text: string): (offset: number) => number {
  const ends = Array.from(text.matchAll(SURROGATE_PAIRS), ({ index }) => index + 2);
  if (ends.length === 0) return (offset) => offset;
  const pairsBefore = new Uint32Array(text.length + 1);
  for (const [index, end] of ends.entries()) pairsBefore.fill(index + 1, end, ends[index + 1]);
  return (offset) => offset - pairsBefore[offset];
}
