export const PAPER_PRESETS = ['wc', 'wcs', 'sc', 'scsr', 'scs'] as const;
export const PRESETS = ['default', 'accurate', ...PAPER_PRESETS] as const;
export type PresetName = (typeof PRESETS)[number];
