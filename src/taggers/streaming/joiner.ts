import { createNumbering, newDocument } from '../../annotated/formats/conllu.ts';
import type { Frame } from '../../annotated/formats/format.ts';
import { FORMATS } from '../../annotated/formats/index.ts';
import { holdsJson, type OutputFormat } from './formats.ts';
import type { BlockTask } from './tag-block.ts';

const frameOf = (to?: OutputFormat): Frame | undefined =>
  to && !holdsJson(to) ? FORMATS[to].frame?.() : undefined;

export type OutputSource = Pick<BlockTask, 'from' | 'to' | 'name' | 'namesFile'> & { hasDocuments: boolean };

/** Adds to each block's output what depends on the blocks before it, and closes the whole. */
export function createJoiner(chosen?: OutputFormat): {
  next(source: OutputSource, output: string): string;
  end(): string;
} {
  const number = createNumbering();
  let frame = frameOf(chosen);
  let lastName: string | undefined;
  /** A long record has been opened, and has had no sentence yet. */
  let isListEmpty = false;
  return {
    next({ from, to, name, namesFile, hasDocuments }, output) {
      let joined = output;
      frame ??= frameOf(to);
      if ((to === 'json' && lastName === undefined) || (isListEmpty && output[0] === ','))
        joined = output.slice(1);
      isListEmpty = holdsJson(to) && output.endsWith('[');
      if (to === 'conllu' && from !== 'conllu') {
        joined = (namesFile && !hasDocuments && name !== lastName ? newDocument(name) : '') + number(output);
      }
      lastName = name;
      return frame?.next(joined) ?? joined;
    },
    end: () => (chosen === 'json' ? '\n]\n' : (frame?.end() ?? '')),
  };
}
