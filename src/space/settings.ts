import { checkChoice } from '../base/choice.ts';
import type { CountSettings } from '../counts/count-pairs.ts';
import { checkInteger } from '../jobs/resources.ts';

export type SpacePreset = 'default' | 'semantic' | 'paper';

export interface SpaceOptions {
  /**
   * `default` suits tagging, and `semantic` similarity and analogies. `paper` is the method of "Mac-Morpho
   * Revisited": plain projection, min-count 40, folded digits, 50 dimensions.
   */
  preset?: SpacePreset;
  /** Words counted on each side. Default: 5, or 10 for `semantic`. */
  window?: number;
  /** Rarer words get no row and no column. Default: 5. */
  minCount?: number;
  /** Count every digit as 9. */
  foldDigits?: boolean;
  /** Count only the first of paragraphs with the same tokens. */
  dedupe?: boolean;
  /** Default: 100, or as many as the counts can fill. */
  dim?: number;
  seed?: number;
}

export interface SpaceSettings extends CountSettings {
  preset: SpacePreset;
  dedupe: boolean;
  /** Only when it was asked for: the preset's number may shrink, this one may not. */
  dim?: number;
  seed: number;
}

export const PRESETS = {
  default: { window: 5, minCount: 5, foldDigits: false, dimensions: 100 },
  semantic: { window: 10, minCount: 5, foldDigits: false, dimensions: 100 },
  paper: { window: 5, minCount: 40, foldDigits: true, dimensions: 50 },
} satisfies Record<SpacePreset, object>;

const MAX_WINDOW = 100;
const MAX_DIMENSIONS = 1000;

/** An option that is not given keeps its `earlier` value, except that a new preset brings its own. */
export function resolveSettings(options: SpaceOptions, earlier?: SpaceSettings): SpaceSettings {
  const preset = checkChoice(
    '--preset',
    options.preset ?? earlier?.preset ?? 'default',
    Object.keys(PRESETS) as SpacePreset[],
  );
  const base: Pick<SpaceSettings, 'minCount' | 'foldDigits' | 'dim'> =
    preset === earlier?.preset ? earlier : PRESETS[preset];
  const dim = options.dim ?? base.dim;
  const keepsWindow = earlier && PRESETS[earlier.preset].window === PRESETS[preset].window;
  const window = options.window ?? (keepsWindow ? earlier : PRESETS[preset]).window;
  return {
    preset,
    window: checkInteger('--window', window, 1, MAX_WINDOW),
    minCount: checkInteger('--min-count', options.minCount ?? base.minCount, 1, 2 ** 32),
    foldDigits: options.foldDigits ?? base.foldDigits,
    dedupe: options.dedupe ?? earlier?.dedupe ?? false,
    dim: dim === undefined ? undefined : checkInteger('--dim', dim, 1, MAX_DIMENSIONS),
    seed: checkInteger('--seed', options.seed ?? earlier?.seed ?? 1, 0, 2 ** 32 - 1),
  };
}

/** The settings on which the counts depend. */
export const countSettingsOf = ({ window, minCount, foldDigits, dedupe }: SpaceSettings) => ({
  window,
  minCount,
  foldDigits,
  dedupe,
});
