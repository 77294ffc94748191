// Training holds its corpus and vectors whole, so a limit is kept by refusing what would pass it, and by running
// fewer threads. The sizes are estimates, set above the peaks of some trainings on Bosque, Mac-Morpho and NKJP.
import { MAIN_THREAD_MEMORY, MEGABYTE, type Resources, THREAD_RUNTIME_MEMORY } from '../../jobs/resources.ts';

/** Tags with attributes bring each token a set of candidates. */
const TOKEN_BYTES = { plain: 640, withAttributes: 1600 };
/** What the collector lets pile up grows with the corpus, up to a point. */
const GARBAGE = { ofToken: 1000, most: 160 * MEGABYTE };
const VECTOR_CELL_BYTES = 8;
/** One part of the raw text at a time, and its teacher. */
const RAW_TEXT_BYTES = { plain: 320 * MEGABYTE, withAttributes: 720 * MEGABYTE };
const TEACHER_BYTES = 144 * MEGABYTE;

export interface TrainingSize {
  tokens: number;
  hasAttributes?: boolean;
  /** Of the given vectors, or of the model to go on from. */
  vectorCells?: number;
  hasRawText?: boolean;
  /** What the method takes beyond the usual. */
  extraBytes?: number;
}

export function bytesFor({
  tokens,
  hasAttributes,
  vectorCells = 0,
  hasRawText,
  extraBytes = 0,
}: TrainingSize): number {
  const tags = hasAttributes ? 'withAttributes' : 'plain';
  const corpus = tokens * TOKEN_BYTES[tags];
  const garbage = hasRawText ? GARBAGE.most : Math.min(GARBAGE.most, tokens * GARBAGE.ofToken);
  const beside = vectorCells * VECTOR_CELL_BYTES + (hasRawText ? RAW_TEXT_BYTES[tags] : 0) + extraBytes;
  return MAIN_THREAD_MEMORY + corpus + garbage + beside;
}

/** How many of the threads fit beside a training of this size. */
export function threadsWithin({ threads, memory }: Resources, size: TrainingSize): number {
  // Each thread that tags raw text opens the teacher.
  const ofThread = THREAD_RUNTIME_MEMORY + (size.hasRawText ? TEACHER_BYTES : 0);
  return Math.min(threads, 1 + Math.floor((memory - bytesFor(size)) / ofThread));
}
