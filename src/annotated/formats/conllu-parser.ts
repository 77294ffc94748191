import { inputError } from '../../base/errors.ts';
import { type Column, type Sentence, type TaggedToken, tagOfColumns } from '../sentence.ts';
import { type LineParser, type ParseContext, quoted } from './format.ts';
import type { Layout } from './layout.ts';

export const COLUMN_INDEX: Record<Column, number> = { upos: 3, xpos: 4, feats: 5 };
const COLUMN_COUNT = 10;
const RANGE = /^(\d+)-(\d+)$/;
const EMPTY_NODE = /^\d+\.\d+$/;
const NO_SPACE = /(?:^|\|)SpaceAfter=No(?:\||$)/i;
const NEW_PARAGRAPH = /^#\s*new(?:par|doc)/;

const wordRows = (sample: string[]): string[][] =>
  sample
    .map((line) => line.split('\t'))
    .filter((cells) => cells.length === COLUMN_COUNT && /^\d+$/.test(cells[0]));

export const uposOf = (sample: string[]): string[] =>
  wordRows(sample).map((cells) => cells[COLUMN_INDEX.upos]);

/** Tags that are not universal are written to XPOS, with X for every UPOS, and are read back from there. */
export function conlluLayout(sample: string[], column: Column): Layout | undefined {
  const words = wordRows(sample);
  const isInXpos = (cells: string[]): boolean =>
    cells[COLUMN_INDEX.upos] === 'X' && cells[COLUMN_INDEX.xpos] !== '_';
  if (column !== 'upos' || words.length === 0 || !words.every(isInXpos)) return undefined;
  return { separator: '\t', fields: COLUMN_COUNT, form: 1, tag: COLUMN_INDEX.xpos };
}

export class ConlluParser implements LineParser {
  readonly #context: ParseContext;
  #tokens: TaggedToken[] = [];
  #lines: string[] = [];
  #sentence: Sentence = { tokens: this.#tokens, conllu: this.#lines };
  #multiword = { last: -1, line: 0, noSpaceAfter: false };
  #firstUntaggedLine = 0;
  #hasTags = false;

  constructor(context: ParseContext) {
    this.#context = context;
  }

  line(text: string, number: number): void {
    const line = text.trim();
    if (line === '') {
      this.#endSentence();
      return;
    }
    this.#sentence.line ??= number;
    this.#lines.push(line);
    if (line[0] !== '#') this.#row(line.split('\t'), number);
    else if (NEW_PARAGRAPH.test(line)) this.#sentence.startsParagraph = true;
  }

  end(): void {
    this.#endSentence();
    const { column, tagsOptional } = this.#context;
    if (this.#firstUntaggedLine && !this.#hasTags && !tagsOptional) {
      this.#fail(undefined, `the ${column.toUpperCase()} column is empty. Choose another with \`column\`.`);
    }
  }

  #row(cells: string[], number: number): void {
    if (cells.length !== COLUMN_COUNT) {
      this.#fail(
        number,
        `a CoNLL-U line has 10 columns between tabs, and this has ${cells.length}. Mend it.`,
      );
    }
    const id = cells[0];
    const noSpaceAfter = cells[9] !== '_' && NO_SPACE.test(cells[9]);
    if (Number(id) === this.#tokens.length + 1) this.#word(cells, noSpaceAfter, number);
    else if (!EMPTY_NODE.test(id)) this.#range(cells, noSpaceAfter, number);
  }

  #range([id, form]: string[], noSpaceAfter: boolean, number: number): void {
    const index = this.#tokens.length;
    const [, first, last] = (RANGE.exec(id) ?? []).map((bound) => Number(bound) - 1);
    if (!(first === index && last > first && first > this.#multiword.last)) {
      const hint = id === '1' ? 'Put a blank line between sentences.' : 'Mend it.';
      this.#fail(number, `wanted word ${index + 1}, found the ID ${quoted(id)}. ${hint}`);
    }
    this.#multiword = { last, line: number, noSpaceAfter };
    this.#sentence.multiwords ??= [];
    this.#sentence.multiwords.push({ form, first, last });
  }

  #word(cells: string[], noSpaceAfter: boolean, number: number): void {
    const { column, layout, tagsOptional } = this.#context;
    const token: TaggedToken = {
      form: cells[1],
      tag: cells[layout?.tag ?? COLUMN_INDEX[column]].trim() || '_',
    };
    if (token.tag === '_') this.#firstUntaggedLine ||= number;
    else this.#hasTags = true;
    // Among features, `_` is a value like any other.
    if (this.#firstUntaggedLine && this.#hasTags && column !== 'feats' && !tagsOptional) {
      this.#fail(
        this.#firstUntaggedLine,
        `this word has no ${column.toUpperCase()} tag. Give it one, or choose another \`column\`.`,
      );
    }
    if (column === 'feats') token.tag = tagOfColumns({ upos: cells[3], feats: token.tag });
    if (cells[2] !== '_') token.lemma = cells[2];
    this.#context.onTag?.(token.tag, number);
    const index = this.#tokens.push(token) - 1;
    const { last } = this.#multiword;
    if (index > last ? noSpaceAfter : index === last && this.#multiword.noSpaceAfter)
      token.noSpaceAfter = true;
  }

  /** Comments that stand apart stay with the next sentence. */
  #endSentence(): void {
    if (this.#multiword.last >= this.#tokens.length) {
      this.#fail(
        this.#multiword.line,
        'the sentence ends before the words of this multiword token. Mend it.',
      );
    }
    if (this.#tokens.length === 0) return;
    this.#context.emit(this.#sentence);
    this.#tokens = [];
    this.#lines = [];
    this.#sentence = { tokens: this.#tokens, conllu: this.#lines };
    this.#multiword.last = -1;
  }

  #fail(line: number | undefined, problem: string): never {
    throw inputError(this.#context.name, line, problem);
  }
}
