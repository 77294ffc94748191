import type { ByteRows } from '../../model/byte-rows.ts';
import { unpackRows } from '../../model/nibble-rows.ts';
import type { StoredNetwork } from './method.ts';

/** A trained network's table: the features' rows, then the words'. */
export function storedRows({ settings, array }: Pick<StoredNetwork, 'settings' | 'array'>): ByteRows {
  const scales = array('rows/scales', 'f32');
  if (settings.shrunk) return unpackRows({ nibbles: array('rows/nibbles', 'u8'), scales });
  return { values: array('rows/values', 'i8'), scales };
}
