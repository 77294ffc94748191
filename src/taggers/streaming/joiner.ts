import { createNumbering, newDocument } from '../../annotated/formats/conllu.ts';
import type { Frame } from '../../annotated/formats/format.ts';
import { FORMATS } from '../../annotated/formats/index.ts';
import type { OutputFormat } from './formats.ts';
import type { BlockTask } from './tag-block.ts';

const frameOf = (to?: OutputFormat): Frame | undefined =>
  to && to !== 'json' && to !== 'jsonl' ? FORMATS[to].frame?.() : undefined;

/** Adds to each block's output what depends on the blocks before it, and closes the whole. */
export function createJoiner(chosen?: OutputFormat): {
  next(task: BlockTask, output: string): string;
  end(): string;
} {
  const number = createNumbering();
  let frame = frameOf(chosen);
  let lastName: string | undefined;
  return {
    next({ from, to, name, namesFile, spans }, output) {
      let joined = output;
      frame ??= frameOf(to);
      if (to === 'json' && lastName === undefined) joined = output.slice(1);
      if (to === 'conllu' && from !== 'conllu') {
        joined = (namesFile && !spans && name !== lastName ? newDocument(name) : '') + number(output);
      }
      lastName = name;
      return frame?.next(joined) ?? joined;
    },
    end: () => (chosen === 'json' ? '\n]\n' : (frame?.end() ?? '')),
  };
}
