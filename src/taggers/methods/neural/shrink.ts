import { readerOf, under, without } from '../../../base/named-arrays.ts';
import { indexAccents } from '../../../morphology/known-words.ts';
import { readWords, storeWords } from '../../../vectors/word-list.ts';
import { packRows } from '../../model/nibble-rows.ts';
import type { TaggerParts } from '../method.ts';
import type { NeuralSettings } from './method.ts';
import { storedRows } from './stored-rows.ts';

/** The words are in order of frequency. Those that go are then unknown words, which training has imitated. */
export function shrinkNetwork(
  { settings, arrays }: TaggerParts<NeuralSettings>,
  maxWords?: number,
): TaggerParts<NeuralSettings> {
  const array = readerOf(arrays);
  const all = [...readWords('words', array)];
  const words = all.slice(0, maxWords);
  const { values, scales } = storedRows({ settings, array });
  const rows = scales.length - all.length + words.length;
  const width = values.length / scales.length;
  return {
    settings: { ...settings, shrunk: true },
    arrays: {
      ...without('rows', arrays),
      ...storeWords('words', words),
      ...(settings.styled && indexAccents(words)),
      unseen: array('unseen', 'u8').subarray(0, words.length),
      ...under(
        'rows',
        packRows({ values: values.subarray(0, rows * width), scales: scales.subarray(0, rows) }),
      ),
    },
  };
}
