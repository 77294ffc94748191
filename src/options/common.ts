// The options that many commands share.
import {
  CONTROL,
  callback,
  defaulted,
  either,
  type Kind,
  list,
  optional,
  path,
  required,
  text,
  whole,
  written,
} from '../base/options.ts';
import { languageCode } from '../text/settings.ts';

const MIN_MEMORY = 256 * 2 ** 20;

function bytesIn(size: string): number | undefined {
  const [, amount, unit] = /^(\d+(?:\.\d+)?)\s*([kmgt]?)(?:i?b)?$/i.exec(size.trim()) ?? [];
  const bytes = Number(amount) * 1024 ** (unit ? 'kmgt'.indexOf(unit.toLowerCase()) + 1 : 0);
  return bytes >= MIN_MEMORY ? bytes : undefined;
}

const wanted = 'a size of at least 256M, such as 512M or 2G';
export const SIZE = { ...either(written('size', wanted, bytesIn), whole(MIN_MEMORY)), wanted };
export const SEED = whole(0, 2 ** 32 - 1);
export const LANGUAGE = written('code', 'a language code such as pt, pl or en', languageCode);

export const address = (wanted: string, scheme: RegExp): Kind<string> => ({
  ...written('url', wanted, (url) => (scheme.test(url) && URL.canParse(url) ? url : undefined)),
  isSecret: true,
});
export const REDIS = address('the URL of a Redis server, such as redis://localhost:6379', /^rediss?:\/\//);

/** One setting or several, each `VALUE` for all inputs or `INPUT=VALUE` for one. */
export const byInput = (setting: Kind<string>) => ({
  ...either(list(setting), setting),
  wanted: setting.wanted,
  item: undefined,
});

/** A file, or a function that is given the output piece by piece; a promise that it returns is awaited. */
export const outputOf = <Portion>(help: string) =>
  required(either(path('file'), callback<(portion: Portion) => unknown>()), `${help}; - is standard output`);

export const threads = optional(whole(1, 1024), 'worker threads', 'all cores');
export const seed = defaulted(SEED, 'seed of all random choices', 1);
export const lang = optional(
  LANGUAGE,
  'pt, pl, en, or any other code for neutral rules',
  'as declared, else pt',
);
export const encoding = optional(byInput(text('name')), 'such as latin1; INPUT=NAME for one input', 'UTF-8');

export const RESOURCES = {
  threads,
  memory: optional(SIZE, 'memory to stay within, such as 256M or 2G', '1G, or 256M a thread'),
  ...CONTROL,
};

export const WORKERS = {
  ...RESOURCES,
  cluster: optional(REDIS, 'give the jobs to the workers of this Redis server, such as redis://host:6379'),
};
