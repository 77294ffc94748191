// Apart from the methods themselves, so that a command's help loads none of them.

/** The methods that `train` offers. */
export const METHODS = ['neural', 'maxent', 'brill', 'memory', 'tiered-crf', 'constrained-crf'] as const;
export type MethodName = (typeof METHODS)[number];

/** Of the network. */
export const PRESETS = ['default', 'accurate', 'wc', 'wcs', 'sc', 'scsr', 'scs'] as const;
export type PresetName = (typeof PRESETS)[number];

export const VOTING_STRATEGIES = ['simple', 'weighted'] as const;
export type VotingStrategy = (typeof VOTING_STRATEGIES)[number];

export const STRATEGIES = [...VOTING_STRATEGIES, 'stacked'] as const;
export type Strategy = (typeof STRATEGIES)[number];
