const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

export const compactCount = (count: number): string => compact.format(count);
export const fullCount = (count: number): string => count.toLocaleString('en');
export const percent = (share: number): string => `${Math.round(100 * share)}%`;
