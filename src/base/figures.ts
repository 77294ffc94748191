/** By hand, since loading the locale data takes longer than a short command's work. */
export const formatCount = (count: number): string =>
  String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');

/** Such as 1.2M. Also by hand: the locale data would add 6 MB to every command that shows progress. */
export function formatCompact(
  count: number,
  [suffix, ...larger]: string[] = ['', 'K', 'M', 'B', 'T'],
): string {
  const rounded = Math.round(10 * count) / 10;
  return rounded < 1000 || larger.length === 0 ? `${rounded}${suffix}` : formatCompact(count / 1000, larger);
}

export const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

export const formatPercent = (share: number | null, digits = 1): string =>
  share === null ? 'none' : `${(100 * share).toFixed(digits)}%`;
