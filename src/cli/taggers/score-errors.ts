import { formatCount } from '../../base/figures.ts';
import { detailOf, type ErrorGroup, titleOf } from '../../scoring/errors.ts';

/** Of the context on each side. */
const WIDTH = 36;

/** A corpus's control characters would move the cursor. */
const printable = (text: string): string => text.replace(/\p{Cc}/gu, '\ufffd');

function describeGroup(group: ErrorGroup): string {
  const lines = group.cases.map((found) => {
    const [before, after] = [[...found.before], [...found.after]];
    const left = before.length > WIDTH ? `…${before.slice(1 - WIDTH).join('')}` : found.before;
    const right = after.length > WIDTH ? `${after.slice(0, WIDTH - 1).join('')}…` : found.after;
    const place = String(found.line ?? '').padStart(8);
    return `${place}  ${left.padStart(WIDTH)}[${found.text}]${right}  ${detailOf(group, found)}`.trimEnd();
  });
  return [`${formatCount(group.count)} × ${titleOf(group)}`, ...lines].map(printable).join('\n');
}

export function describeErrors({ name, errors }: { name: string; errors?: ErrorGroup[] }): string[] {
  if (!errors) return [];
  if (errors.length === 0) return [`${name} has no errors.`];
  return [`Errors of ${name}, each after its sentence's line in the gold`, ...errors.map(describeGroup)];
}
