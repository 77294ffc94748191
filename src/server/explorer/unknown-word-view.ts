import { expressionsIn, isOneWord, replaceTerm, sumOfWords, termsOf } from './expression.ts';
import { hasEach, titleOf } from './spaces.ts';
import { card, chips, headline, type Link, note, type Scene, type View } from './view.ts';

const WORDS = /[\p{L}\p{M}\p{N}]+(?:['’][\p{L}\p{M}]+)*/gu;

function adviceOn(word: string, isExpression: boolean): string {
  if (isExpression) return 'In an expression, put a space on each side of + and -.';
  if (/\s/.test(word))
    return 'There is no vector for this phrase: only a build with --phrases has any, for the common ones. Search for one of its words, or add them up with +.';
  if (isOneWord(word)) return 'The text did not have this word, or had it too rarely.';
  return 'The text did not have this as one word, and no vector can be inferred from such a spelling.';
}

const offer = (title: string, links: Link[]): HTMLElement | false =>
  links.length > 0 && card(title, chips(links));

/** Links to the other spaces that have a word, and to its inferred vector. */
async function otherWays(scene: Scene, word: string): Promise<Link[]> {
  const {
    served,
    link,
    state: { q, space, compare, infer },
  } = scene;
  const others = served.spaces.map(({ name }) => name).filter((name) => name !== space && name !== compare);
  const found = await Promise.all(others.map((name) => hasEach(scene, name, [word])));
  const ways = others
    .filter((_, index) => found[index][0])
    .map((name) => ({
      label: `Show in ${titleOf(served, name)}`,
      href: link({ q, space: name, compare: '' }),
    }));
  const inferring = {
    label: 'Infer a vector from its spelling',
    href: link({ q, space, infer: true, compare: '' }),
  };
  return isOneWord(word) && (!infer || compare) ? [...ways, inferring] : ways;
}

/** For a term that the spaces on show lack: what may have been meant, each put into the query. */
export async function unknownWordView(scene: Scene, word: string, suggestions: string[]): Promise<View> {
  const { q, space, compare } = scene.state;
  const [readings, sum, words] = [expressionsIn(word), sumOfWords(q, word), [...new Set(word.match(WORDS))]];
  const pieces = [...new Set([...readings, sum, ...words].flatMap(termsOf))];
  const [found, ways] = await Promise.all([hasEach(scene, space, pieces), otherWays(scene, word)]);
  const isKnown = (text: string): boolean => termsOf(text).every((term) => found[pieces.indexOf(term)]);
  // No word holds a plus, so with one the fullest reading is offered even if a term of it is misspelt.
  const spaced = readings.find(isKnown) ?? (word.includes('+') ? readings.at(-1) : undefined);
  const expression = spaced ?? (sum !== word && isKnown(sum) ? sum : undefined);
  const mend = (term: string, label = term): Link => ({
    label,
    href: scene.link({ q: replaceTerm(q, word, term), infer: false }),
  });
  const problem = `not in ${[space, compare].filter(Boolean).join(' or ')}`;
  return {
    summary: `${word} is ${problem}.`,
    parts: [
      headline(word, problem),
      note(adviceOn(word, spaced !== undefined)),
      ways.length > 0 && chips(ways),
      offer(
        'Near spellings',
        suggestions.map((term) => mend(term)),
      ),
      expression && offer('As an expression', [mend(expression, replaceTerm(q, word, expression))]),
      words.length > 1 &&
        offer(
          'Its words',
          words.filter(isKnown).map((term) => mend(term)),
        ),
    ],
  };
}
