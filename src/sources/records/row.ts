import type { Reading, StoredFile } from '../stored-file.ts';

/** A record of any format, as JSON with its values unchanged, or what keeps it from being read. */
export type Row = {
  /** Where it starts, from 1: a line, or in a format without lines its own number. */
  place: number;
  /** It is an item of the list that the first part of `textField` names. */
  wrapper?: string;
} & ({ json: string } | { fault: string });

export type RecordReading = Reading & { textField: string; idField?: string };

/** A batch is worked out as it is taken, which must be before the next one is. */
export type RowReader = (
  file: StoredFile & { head: string },
  reading: RecordReading,
) => AsyncIterable<Iterable<Row>>;
