// What people type for a query, on the command line or at the prompt.
import { UsageError } from '../../base/errors.ts';
import type { Term } from '../../vectors/query.ts';

/** Joins an expression that the shell has split, such as `rei - homem + mulher`. */
export function joinExpressions(words: string[]): string[] {
  const queries: string[] = [];
  for (let at = 0; at < words.length; at++) {
    const joins = /^[-+]$/.test(words[at]) && at > 0 && at < words.length - 1;
    queries.push(joins ? `${queries.pop()} ${words[at]} ${words[++at]}` : words[at]);
  }
  return queries;
}

/** Numbers in brackets are a vector; anything else is a word or an expression. */
export function asQuery(text: string): Term {
  const numbers =
    /^\[(.+)\]$/s
      .exec(text)?.[1]
      .trim()
      .split(/[\s,]+/)
      .map(Number) ?? [];
  return numbers.length > 1 && !Number.isNaN(numbers[0]) ? numbers : text;
}

/** Cuts a line into `count` terms: at tabs if it has any, else at the spaces outside brackets and expressions. */
export function termsOf(line: string, count: number, example: string): string[] {
  const terms = line.includes('\t')
    ? line.split('\t')
    : joinExpressions(line.match(/\[[^[\]]*\](?!\S)|[^ ]+/g) ?? []);
  if (terms.length !== count)
    throw new UsageError(`wanted ${count} words, such as "${example}"; found ${terms.length}.`);
  return terms.map((term) => term.trim());
}
