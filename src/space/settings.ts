import type { CountSettings } from '../counts/count-pairs.ts';

export type SpacePreset = 'default' | 'semantic' | 'subword' | 'paper';

export interface SpaceSettings extends CountSettings {
  preset: SpacePreset;
  dedupe: boolean;
  cased?: true;
  phrases?: true;
  /** A digest of the user's list of phrases, which the manifest holds. */
  phraseList?: string;
  /** Only when it was asked for: the preset's number may shrink, this one may not. */
  dim?: number;
  seed: number;
}

export type GivenSettings = Partial<
  Omit<SpaceSettings, 'cased' | 'phrases'> & { cased: boolean; phrases: boolean }
>;

export const PRESETS = {
  default: { window: 5, minCount: 5, foldDigits: false, dimensions: 100 },
  semantic: { window: 10, minCount: 5, foldDigits: false, dimensions: 100 },
  subword: { window: 6, minCount: 5, foldDigits: false, dimensions: 100 },
  paper: { window: 5, minCount: 40, foldDigits: true, dimensions: 50 },
} satisfies Record<SpacePreset, object>;

export const MAX_DIMENSIONS = 1000;

/** An option that is not given keeps its `earlier` value, except that a new preset brings its own. */
export function resolveSettings(options: GivenSettings, earlier?: SpaceSettings): SpaceSettings {
  const preset = options.preset ?? earlier?.preset ?? 'default';
  const base: Pick<SpaceSettings, 'minCount' | 'foldDigits' | 'dim'> =
    preset === earlier?.preset ? earlier : PRESETS[preset];
  const keepsWindow = earlier && PRESETS[earlier.preset].window === PRESETS[preset].window;
  const phraseList = options.phraseList ?? (options.phrases === undefined ? earlier?.phraseList : undefined);
  return {
    preset,
    window: options.window ?? (keepsWindow ? earlier : PRESETS[preset]).window,
    minCount: options.minCount ?? base.minCount,
    foldDigits: options.foldDigits ?? base.foldDigits,
    dedupe: options.dedupe ?? earlier?.dedupe ?? false,
    cased: (options.cased ?? earlier?.cased) || undefined,
    phrases: phraseList !== undefined || (options.phrases ?? earlier?.phrases) || undefined,
    phraseList,
    dim: options.dim ?? base.dim,
    seed: options.seed ?? earlier?.seed ?? 1,
  };
}

/** The settings on which the counts depend. */
export const countSettingsOf = ({
  window,
  minCount,
  foldDigits,
  dedupe,
  cased,
  phrases,
  phraseList,
}: SpaceSettings) => ({
  window,
  minCount,
  foldDigits,
  dedupe,
  cased,
  phrases,
  phraseList,
});
