// Each string ends in a line feed, which no token holds, so the empty string is a string like any other.

export const encodeStrings = (strings: readonly string[]): Uint8Array =>
  new TextEncoder().encode(strings.map((string) => `${string}\n`).join(''));

export const decodeStrings = (bytes: Uint8Array): string[] =>
  new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes).split('\n').slice(0, -1);
