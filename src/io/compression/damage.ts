import { HalvecError } from '../../base/errors.ts';
import { formatCount } from '../../base/figures.ts';

/** Input that is cut or corrupt, as opposed to missing or of the wrong kind: what `skipErrors` passes over. */
export class DamageError extends HalvecError {}

export function damaged(name: string, format: string, how: 'cut' | 'corrupt', byte: number): DamageError {
  const problem = how === 'cut' ? 'is cut short at' : 'is corrupt near';
  return new DamageError(
    `${name}: the ${format} data ${problem} byte ${formatCount(byte)}. Download or copy the file again.`,
  );
}
