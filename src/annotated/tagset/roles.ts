// What attributes and values mean, by their names in NKJP and in Universal Dependencies.

const ROLE_NAMES = {
  class: /^class$/,
  case: /^case?$/i,
  number: /^(nmb|number)$/i,
  gender: /^(gnd|gender)$/i,
  /** An attribute that only verbs have. */
  verbal: /^(asp|aspect|verbform)$/i,
  person: /^per(son)?$/i,
};

export type AttributeRole = keyof typeof ROLE_NAMES;

export const roleOf = (attribute: string): AttributeRole | undefined =>
  (Object.keys(ROLE_NAMES) as AttributeRole[]).find((role) => ROLE_NAMES[role].test(attribute));

export const isNounClass = (name: string): boolean =>
  /^(subst|depr|ger|ppron12|ppron3|NOUN|PROPN|PRON)$/.test(name);
export const isNominative = (value: string): boolean => /^nom$/i.test(value);
export const isFirstOrSecondPerson = (value: string): boolean => /^(pri|sec|1|2)$/.test(value);
export const isSymbolClass = (name: string): boolean => name === 'SYM';
