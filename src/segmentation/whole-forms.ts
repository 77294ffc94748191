import type { FormList } from '../text/form-list.ts';
import { plainKey } from '../text/key.ts';
import { shapeOf } from '../text/shape.ts';
import type { Segment } from './scanner.ts';

const wholeSegment = (text: string, start: number, end: number, opensLine: boolean): Segment => ({
  text,
  start,
  end,
  key: plainKey(text),
  shape: shapeOf(text),
  isBare: /^\p{L}/u.test(text) && !text.endsWith('.'),
  opensLine,
  spelling: text,
  isListed: false,
  isWhole: true,
});

/** Makes one segment of each listed form, before any sentence can end inside it. */
export function keepWhole(segments: Segment[], forms: FormList<unknown>): Segment[] {
  const pieces = segments.map(({ text, end }, at) => ({
    form: text,
    noSpaceAfter: segments[at + 1]?.start === end,
  }));
  const kept: Segment[] = [];
  for (let first = 0; first < segments.length; first++) {
    const match = forms.matchAt(pieces, first);
    if (!match) {
      kept.push(segments[first]);
      continue;
    }
    const { start, opensLine } = segments[first];
    const end = segments[match.last].end - Number(match.leavesPeriod);
    kept.push(wholeSegment(match.written, start, end, opensLine));
    if (match.leavesPeriod) kept.push(wholeSegment('.', end, end + 1, false));
    first = match.last;
  }
  return kept;
}
