// Under `textField` and `lines`, a file is a list of records, each of which is answered in its place.

import { fileError } from '../../base/errors.ts';
import { extensionOf } from '../../sources/names.ts';
import type { OpenFile } from '../../sources/open.ts';
import { recognise, type Skip } from '../../sources/recognise.ts';
import type { Reading } from '../../sources/stored-file.ts';
import type { Pipeline } from '../pipeline.ts';
import { DocumentPacker, type Packing } from './document-blocks.ts';
import type { InputFormat } from './formats.ts';
import type { Framer } from './record-frames.ts';
import type { InputBlock } from './tag-block.ts';

export interface RecordOptions {
  idField?: string;
  frame?: Framer;
  namesFile(name: string): boolean;
}

/** Without `textField`, the lines are the records. A file that the user named is not left out. */
export function recordFormatOf(
  name: string,
  head: string,
  isNamed: boolean,
  textField?: string,
): InputFormat | Skip {
  const format = recognise(name, head, textField);
  if (textField === undefined)
    return isNamed || format === 'text' ? 'text' : { skip: 'files other than plain text' };
  if (format === 'jsonl' || format === 'json') return format;
  return isNamed || /^[ct]sv$/.test(extensionOf(name)) ? 'csv' : { skip: 'files without records' };
}

export async function* recordBlocks(
  file: OpenFile<InputFormat>,
  { cutting }: Pipeline,
  reading: Reading,
  { idField, frame, namesFile }: RecordOptions,
  packing: Packing,
): AsyncGenerator<InputBlock> {
  const { readLineRecords, readRecords } = await import('../../sources/records/records.ts');
  const { name } = file;
  const { textField } = reading;
  const format = file.format === 'tsv' ? 'csv' : file.format;
  const hasFields = format === 'jsonl' || format === 'json' || format === 'csv' || format === 'parquet';
  if (textField === undefined ? format !== 'text' : !hasFields) {
    const problem =
      textField === undefined ? '`lines` is for plain text' : '`textField` is for JSON, Parquet and CSV';
    throw fileError(name, `${problem}, and this is read as ${format}. Leave the option out.`);
  }
  const batches =
    hasFields && textField !== undefined
      ? readRecords({ ...file, format }, { ...reading, textField, idField })
      : readLineRecords(file, namesFile(name));
  const packer = new DocumentPacker(cutting, { ...packing, name, holdsRecords: true });
  try {
    for await (const records of batches) {
      for (const record of records) for (const block of packer.push(record, frame?.(record))) yield block;
      if (reading.isLive) yield* packer.flush();
    }
  } catch (error) {
    // What came before the damage is kept.
    if (reading.skipErrors) yield* packer.flush();
    throw error;
  }
  yield* packer.flush();
}
