import type { ArrayOf, ArrayType, TypedArray } from '../../base/arrays.ts';
import { fileError, inputError } from '../../base/errors.ts';
import { isQuoted, unquoted } from '../../io/cells.ts';
import type { LineBatch } from '../../io/lines.ts';
import { WordList } from '../../vectors/word-list.ts';
import { quoted } from '../formats/format.ts';
import { Agglutination } from './agglutination.ts';
import { AutomatonBuilder } from './automaton.ts';
import { ColumnOrder } from './column-order.ts';
import { editBetween } from './edit.ts';
import { CUT, Lexicon } from './lexicon.ts';
import { cleanSpelling } from './spelling.ts';

const MAX_LINE = 10_000;
/** Morfeusz tells homonyms apart after a colon: `zamek:Sm3~a`. */
const HOMONYM = /(?<=[^:]):[A-Za-z][\w.~]*$/;

/** Numbers keys from 0, as they come. */
export const numberIn = <Key>(numbers: Map<Key, number>, key: Key): number =>
  numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;

class LexiconBuilder {
  readonly #automaton = new AutomatonBuilder();
  readonly #descriptions = new Map<string, number>();
  readonly #edits = new Map<string, number>();
  /** For each description, its entries by their edits. */
  readonly #numbers: Map<number, number>[] = [];
  readonly entries: number[] = [];

  add(form: string, lemma: string, tags: string): void {
    const description = numberIn(this.#descriptions, tags);
    const edit = numberIn(this.#edits, editBetween(form, lemma));
    this.#numbers[description] ??= new Map();
    let entry = this.#numbers[description].get(edit);
    if (entry === undefined) {
      entry = this.entries.push(description, edit) / 2 - 1;
      this.#numbers[description].set(edit, entry);
    }
    this.#automaton.add(form, entry);
  }

  finish(): Lexicon {
    const arrays: Record<string, TypedArray> = {
      ...this.#automaton.finish(),
      entries: Uint32Array.from(this.entries),
    };
    for (const [name, words] of Object.entries({ descriptions: this.#descriptions, edits: this.#edits })) {
      const { bytes, offsets } = WordList.from([...words.keys()]);
      Object.assign(arrays, { [`${name}/bytes`]: bytes, [`${name}/offsets`]: offsets });
    }
    return new Lexicon(<T extends ArrayType>(name: string) => arrays[name] as ArrayOf<T>);
  }
}

/** A spreadsheet may write semicolons in place of tabs, and quote every cell. */
function cellsOf(line: string): string[] {
  const cells = line.split(line.includes('\t') ? '\t' : ';', 3).map((cell) => cell.trim());
  const plain = isQuoted(cells[cells.length - 1]) ? cells.map(unquoted) : cells;
  // A finite-state analyser writes the tags after the lemma: `ver+V+PRS+1+SG`.
  const plus = plain.length === 2 ? plain[1].indexOf('+', 1) : -1;
  return plus < 0 ? plain : [plain[0], plain[1].slice(0, plus), plain[1].slice(plus + 1)];
}

/** Compiles lines of form, lemma and tags. Further columns, comments and Morfeusz's preamble are passed over. */
export async function compileLexicon(batches: AsyncIterable<LineBatch>, name: string): Promise<Lexicon> {
  const builder = new LexiconBuilder();
  const agglutination = new Agglutination(builder.add.bind(builder));
  const order = new ColumnOrder();
  let isPreamble = false;
  for await (const { lines, firstLine } of batches) {
    for (let index = 0; index < lines.length; index++) {
      const line = lines[index];
      if (line[0] === '#' && line[1] !== '\t') {
        if (line.includes('COPYRIGHT>')) isPreamble = !line.includes('</');
        continue;
      }
      if (isPreamble) continue;
      const [form, lemma, tags] = cellsOf(cleanSpelling(line));
      if (line.length > MAX_LINE) {
        throw inputError(
          name,
          firstLine + index,
          `this line is longer than ${MAX_LINE} characters. Check the format.`,
        );
      }
      if (form && lemma && tags && !tags.startsWith(CUT)) {
        order.see(form, lemma, tags);
        agglutination.add(form, lemma.includes(':') ? lemma.replace(HOMONYM, '') : lemma, tags);
      } else if (line.trim()) {
        const problem = `${quoted(line)} is not a dictionary entry. Write a form, its lemma and its tags, with tabs between.`;
        throw inputError(name, firstLine + index, problem);
      }
    }
  }
  order.check(name);
  agglutination.finish();
  if (builder.entries.length === 0) throw fileError(name, 'the dictionary is empty. Check the path.');
  return builder.finish();
}
