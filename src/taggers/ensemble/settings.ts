import type { TextSettings } from '../../text/settings.ts';
import type { TaggerRecord } from '../tagger.ts';
import type { Strategy } from './names.ts';

export const ENSEMBLE = 'ensemble';

export interface MemberRecord extends TaggerRecord {
  text: TextSettings;
  /** The member whose analyser it uses. That of member 0 is the model's own. */
  analyser: number;
}

export interface EnsembleSettings {
  strategy: Strategy;
  members: MemberRecord[];
  /** Of the vote, with which a selector starts too. */
  weights: number[];
  /** How many held-out tokens the weights or the selector were fitted on, where any were given. */
  fittedTokens?: number;
}

export const memberPrefix = (member: number): string => `member${member}`;
