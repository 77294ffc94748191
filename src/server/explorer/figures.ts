export const fullCount = (count: number): string => count.toLocaleString('en');
export const percent = (share: number): string => `${Math.round(100 * share)}%`;
