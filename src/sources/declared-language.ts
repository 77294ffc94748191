/** The shortest code of a language tag found in a file (`pt` for `por` or `pt-BR`), if it is one. */
export function declaredLanguage(tag: unknown): string | undefined {
  if (tag === 'simple') return 'en';
  const code = typeof tag === 'string' ? /^[a-z]{2,3}(?![a-z])/i.exec(tag)?.[0] : undefined;
  return code && new Intl.Locale(code).language;
}

/** The language of a Wikipedia article, from its address. */
export const languageOfAddress = (url: unknown): string | undefined =>
  declaredLanguage(/^https?:\/\/([a-z-]+)\.wikipedia\.org\//.exec(String(url))?.[1]);
