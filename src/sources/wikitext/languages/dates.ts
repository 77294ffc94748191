import type { Peek } from '../templates.ts';

export interface Calendar {
  months: string[];
  /** Their forms after a day, where those differ. */
  monthsAfterDay?: string[];
  /** What stands between the day, the month and the year. */
  between: string;
}

/** The rule for a date given as day, month and year. Any may be absent, and the month may be a number or a name. */
export const dayMonthYear =
  ({ months, monthsAfterDay = months, between }: Calendar) =>
  (peek: Peek): string => {
    const day = peek(1) && (Number(peek(1)) || '{1}');
    const month = peek(2) && ((day ? monthsAfterDay : months)[Number(peek(2)) - 1] ?? '{2}');
    return [day, month, peek(3) && '{3}'].filter(Boolean).join(between) || '{3}';
  };
