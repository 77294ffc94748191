export const METHODS = ['neural', 'maxent', 'brill', 'memory', 'tiered-crf', 'constrained-crf'] as const;
export type MethodName = (typeof METHODS)[number];

export const PRESETS = ['default', 'accurate', 'wc', 'wcs', 'sc', 'scsr', 'scs'] as const;
export type PresetName = (typeof PRESETS)[number];
