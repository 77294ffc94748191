import { type ByteRows, byteReader, type RowReader } from '../../model/byte-rows.ts';
import { nibbleReader, unpackRows } from '../../model/nibble-rows.ts';
import type { StoredNetwork } from './method.ts';

type Stored = Pick<StoredNetwork, 'settings' | 'array'>;

const bytesIn = ({ array }: Stored) => ({
  values: array('rows/values', 'i8'),
  scales: array('rows/scales', 'f32'),
});
const nibblesIn = ({ array }: Stored) => ({
  nibbles: array('rows/nibbles', 'u8'),
  scales: array('rows/scales', 'f32'),
});

/** A trained network's table: the features' rows, then the words'. */
export const storedRows = (stored: Stored): ByteRows =>
  stored.settings.shrunk ? unpackRows(nibblesIn(stored)) : bytesIn(stored);

/** The same a row at a time, so that a shrunk table stays small. */
export const storedRowReader = (stored: Stored): RowReader =>
  stored.settings.shrunk ? nibbleReader(nibblesIn(stored)) : byteReader(bytesIn(stored));
