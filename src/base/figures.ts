/** By hand, since loading the locale data takes longer than a short command's work. */
export const formatCount = (count: number): string =>
  String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');

export const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

export const formatPercent = (share: number | null, digits = 1): string =>
  share === null ? 'none' : `${(100 * share).toFixed(digits)}%`;
