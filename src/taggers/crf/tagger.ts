import { sheetTagger } from '../candidates/sheet-tagger.ts';
import type { StoredTagger, Tagger } from '../tagger.ts';
import { type CrfMethod, constrained, tiered } from './methods.ts';
import type { CrfSettings } from './settings.ts';
import { HashedWeights } from './weights.ts';

const opener =
  (method: CrfMethod) =>
  (stored: StoredTagger<CrfSettings>): Tagger =>
    sheetTagger(stored, (sheet) => method(sheet, stored.settings, HashedWeights.read(stored.array)));

export const openTieredCrf = opener(tiered);
export const openConstrainedCrf = opener(constrained);
