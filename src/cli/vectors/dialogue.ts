// Answers queries from the command line, from standard input, or at a prompt.

import { readTable, withVectors } from '../../api/load-vectors.ts';
import { HalvecError, UsageError } from '../../base/errors.ts';
import { encodingsOf } from '../../io/by-input.ts';
import type { Options } from '../../options/index.ts';
import { trimBlanks } from '../../vectors/forms.ts';
import { VectorTable } from '../../vectors/table.ts';
import type { Extras } from '../command.ts';
import { withFlags } from '../command.ts';
import { withControl } from '../control.ts';
import { write } from '../print.ts';
import { printable } from './describe.ts';

export interface Dialogue<Question, Answer> {
  /** Shown above the prompt. */
  hint: string;
  /** Throws if the line cannot be answered. */
  parse(table: VectorTable, line: string): Question;
  answer(table: VectorTable, questions: Question[]): Promise<Answer[]>;
  describe(answer: Answer): string;
}

const FULLY_EXPLAINED = 20;
const LINES_AT_ONCE = 1024;
/** Answers wait in memory until their batch is printed. */
const NEIGHBORS_AT_ONCE = 2 ** 17;

/** Near spellings take a pass over the vocabulary, which a long list of unknown words cannot afford. */
class TerseTable extends VectorTable {
  override nearSpellings(): string[] {
    return [];
  }
}

async function* promptLines(hint: string): AsyncIterable<string[]> {
  const { createInterface } = await import('node:readline');
  const prompt = createInterface({ input: process.stdin, output: process.stderr, prompt: '> ' });
  console.error(`${hint} Ctrl-D ends.`);
  prompt.prompt();
  let isOpen = true;
  prompt.on('close', () => (isOpen = false));
  for await (const line of prompt) {
    yield [line];
    if (isOpen) prompt.prompt();
  }
  console.error();
}

async function* pipedLines(k: number, encoding?: string): AsyncIterable<string[]> {
  const size = Math.min(LINES_AT_ONCE, Math.ceil(NEIGHBORS_AT_ONCE / k));
  const { readLines } = await import('../../io/lines.ts');
  for await (const { lines } of readLines('-', { encoding })) {
    for (let start = 0; start < lines.length; start += size) yield lines.slice(start, start + size);
  }
}

/** A line that fails is named on standard error, and the others are still answered. Returns how many failed. */
async function answerAll<Question, Answer>(
  table: VectorTable,
  batches: Iterable<string[]> | AsyncIterable<string[]>,
  dialogue: Dialogue<Question, Answer>,
  print: (answers: Answer[]) => Promise<void>,
): Promise<number> {
  const terse = new TerseTable(table);
  let failures = 0;
  for await (const lines of batches) {
    const questions: Question[] = [];
    for (const line of lines.map(trimBlanks).filter(Boolean)) {
      try {
        questions.push(
          dialogue.parse(failures < FULLY_EXPLAINED || lines.length === 1 ? table : terse, line),
        );
      } catch (error) {
        if (!(error instanceof HalvecError)) throw error;
        failures++;
        console.error(`halvec: ${printable(withFlags(error.message))}`);
      }
    }
    if (questions.length > 0) await print(await dialogue.answer(table, questions));
  }
  return failures;
}

/** Answers the `given` lines; without any, those of standard input, with a prompt if that is a terminal. */
export async function converse<Question, Answer>(
  options: Options<'neighbors'>,
  { json, words: given }: Extras,
  dialogue: Dialogue<Question, Answer>,
): Promise<void> {
  const vectors = options.vectors as string;
  if (given.some((query) => !trimBlanks(query))) throw new UsageError('a word is empty.');
  if (given.length === 0 && vectors === '-')
    throw new UsageError('standard input holds the vectors, so name the words.');
  const isPrompt = given.length === 0 && process.stdin.isTTY;
  const encodingOf = encodingsOf(options.encoding, [vectors, '-']);
  const reading = { ...options, encoding: encodingOf(vectors) };
  let printed = 0;
  const print = (answers: Answer[]): Promise<void> => {
    const asText = (answer: Answer): string =>
      json ? `${printed++ === 0 ? '[' : ','}${JSON.stringify(answer)}` : `${dialogue.describe(answer)}\n`;
    return write(answers.map(asText).join(''));
  };
  const talk = (table: VectorTable): Promise<number> => {
    const batches =
      given.length > 0
        ? [given]
        : isPrompt
          ? promptLines(dialogue.hint)
          : pipedLines(options.k, encodingOf('-'));
    return answerAll(table, batches, dialogue, print);
  };
  // A few queries leave the rows on disk. For more they are loaded, and Ctrl-C is then the terminal's again.
  const failures = await (given.length > 0
    ? withControl((control) => withVectors(vectors, { ...reading, ...control }, talk))
    : withControl((control) => readTable(vectors, { ...reading, ...control })).then(talk));
  if (json && (printed > 0 || failures === 0)) await write(printed > 0 ? ']\n' : '[]\n');
  if (failures > 0 && !isPrompt) process.exitCode = 1;
}
