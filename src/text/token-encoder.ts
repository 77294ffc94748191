import { keptInHeap } from '../jobs/thread-heap.ts';
import { Growable } from '../kernels/growable.ts';
import type { Block, Heap } from '../kernels/heap.ts';
import { IdSequences } from '../kernels/id-sequences.ts';
import { LINE_BREAK, WordTable } from '../kernels/word-table.ts';
import { casedKey } from './cased-key.ts';
import type { TextSettings } from './settings.ts';
import { createTokenizer, type Token, type Tokenizer } from './tokenizer.ts';

/** An encoder that keeps case spells a token with capitals as its key, this, and its form. No key holds a capital. */
export const BEFORE_FORM = 'A';

function withForm({ text, key }: Token): string {
  const form = casedKey(text, key);
  return form === key ? key : key + BEFORE_FORM + form;
}

/** How a token is written, given what an encoder spells it as. */
export const formIn = (spelling: string): string => spelling.slice(spelling.indexOf(BEFORE_FORM) + 1);

/**
 * Turns UTF-8 text into the ids of its keys. Text repeats itself, so each distinct stretch between spaces
 * goes through the tokeniser once; after that it costs one lookup, and no string is made.
 */
export class TokenEncoder {
  readonly keys: WordTable;
  readonly sequences: IdSequences;
  readonly #tokenize: Tokenizer;
  readonly #stretches: WordTable;
  /** The keys of stretch `id` are `#lists[#listStarts[id]..#listStarts[id + 1]]`. */
  readonly #listStarts: Growable<'u32'>;
  readonly #lists: Growable<'u32'>;
  readonly #output: Growable<'u32'>;
  #learnt = 1;

  constructor(
    readonly heap: Heap,
    settings: TextSettings,
    private readonly keepsCase = false,
  ) {
    this.keys = new WordTable(heap);
    this.sequences = new IdSequences(heap);
    this.#tokenize = createTokenizer(settings);
    this.#stretches = new WordTable(heap);
    this.#listStarts = new Growable(heap, 'u32');
    this.#lists = new Growable(heap, 'u32');
    this.#output = new Growable(heap, 'u32');
    // The list of a line break holds one line break.
    this.#listStarts.block.view()[LINE_BREAK + 1] = 1;
  }

  /** The ids of the text's tokens and line breaks, valid until the next call. */
  encode(text: Uint8Array): Block<'u32'> {
    // No text has more tokens than bytes, and the part of the block that is never written is free.
    const output = this.#output.ensure(text.length);
    let length = 0;
    for (const stretches of this.#stretches.add(text)) {
      if (this.#stretches.size > this.#learnt) this.#learnNewStretches();
      length += this.sequences.expand(
        stretches,
        this.#listStarts.block,
        this.#lists.block,
        output.slice(length),
      );
    }
    return output.slice(0, length);
  }

  #learnNewStretches(): void {
    const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(this.#stretches.words(this.#learnt));
    const tokens = this.#tokenize(text);
    let length = this.#listStarts.block.view()[this.#learnt];
    const starts = this.#listStarts.ensure(this.#stretches.size + 1).view();
    let token = 0;
    for (let end = text.indexOf(' '); end >= 0; end = text.indexOf(' ', end + 1)) {
      while (token < tokens.length && tokens[token].start < end) token++;
      starts[++this.#learnt] = length + token;
    }
    const lists = this.#lists.ensure(length + tokens.length);
    const keys = tokens.map(this.keepsCase ? withForm : ({ key }) => key);
    for (const ids of this.keys.add(new TextEncoder().encode(keys.join(' ')))) {
      lists.view().set(ids.view(), length);
      length += ids.length;
    }
  }
}

const DEFAULT_MEMORY = 128 * 2 ** 20;

/** This thread's encoder. It starts afresh when its next growth could take it past `memory` bytes. */
export const threadEncoder = (
  settings: TextSettings,
  memory = DEFAULT_MEMORY,
  keepsCase = false,
): TokenEncoder =>
  keptInHeap(
    JSON.stringify([settings, keepsCase]),
    memory / 2,
    (heap) => new TokenEncoder(heap, settings, keepsCase),
  );
