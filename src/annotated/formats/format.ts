import type { Column, Sentence } from '../sentence.ts';
import type { Layout } from './layout.ts';

export interface ParseContext {
  /** The file's name, for messages. */
  name: string;
  column: Column;
  /** Default: the one that the format is written in. */
  layout?: Layout;
  /** The tags are about to be replaced, so they may be missing. */
  tagsOptional?: boolean;
  /** Told each token's tag. */
  onTag?(tag: string, line: number): void;
  emit(sentence: Sentence): void;
}

/** Takes a file line by line, without the line ends. */
export interface LineParser {
  line(text: string, number: number): void;
  end(): void;
}

/** Adds to written sentences what depends on their place in the file: its opening, their numbers, its close. */
export interface Frame {
  next(written: string): string;
  end(): string;
}

export interface CorpusFormat {
  /** Nothing, if these first lines of a file show none. */
  layout?(sample: string[], column: Column): Layout | undefined;
  parser(context: ParseContext): LineParser;
  frame?(): Frame;
  /** A sentence with its closing line ends. */
  write(sentence: Sentence, column: Column, previous?: Sentence): string;
}

/** A piece of the user's file, short enough for a message. */
export const quoted = (text: string): string =>
  JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
