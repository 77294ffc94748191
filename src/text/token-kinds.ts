// Tokens of the web, which most tagged corpora lack.

const KINDS = {
  address:
    /^(?:https?:\/|www\.|[\w.+-]+@[\w-]+\.|(?:[a-z\d-]{2,}\.)+(?:com|org|net|gov|edu|br|pt|pl|eu|io)\b)/i,
  mention: /^@\w/,
  hashtag: /^[#$]\p{L}/u,
  emoticon:
    /^(?:[:;=]['-]?[()[\]DPpOo/\\|*3]+|[xX]D+|<3|\^_*\^|[oO]_[oO]|-_+-)$|^(?![©®™])[\p{ExtPict}\p{RI}]/u,
};

export type TokenKind = keyof typeof KINDS;
export const TOKEN_KINDS = Object.keys(KINDS) as TokenKind[];

const PLAIN = /^[a-zà-öø-ž]+$/i;

export const kindOf = (form: string): TokenKind | undefined =>
  PLAIN.test(form) && form[1] !== 'D' ? undefined : TOKEN_KINDS.find((kind) => KINDS[kind].test(form));
