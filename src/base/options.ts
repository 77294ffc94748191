// An option is described once. Its type, its check, its default, its flag, its help and its HTTP parameter follow.
import * as z from 'zod/mini';
import { mustBe, UsageError } from './errors.ts';
import type { Control } from './progress.ts';

/** The values that an option takes. */
export interface Kind<Out = unknown, In = Out> {
  /** Completes "it must be …". */
  wanted: string;
  /** Called on first use, since making every command's would double the time to start. */
  schema(): z.ZodMiniType<Out, In>;
  /** What help calls the value, such as `file`. Absent for a switch, and for what only a program can give. */
  value?: string;
  /** Converts what was typed on a command line or in an address. What it cannot convert it leaves to be refused. */
  fromText?(text: string, earlier?: unknown): unknown;
  choices?: readonly string[];
  /** Of a list. */
  item?: Kind;
  /** It may hold a password, so no message shows it. */
  isSecret?: boolean;
}

export interface Option<Out = unknown, In = Out> extends Kind<Out, In> {
  help: string;
  isRequired?: boolean;
  /** The default, in words. */
  usual?: string;
  /** The help of `--no-…`, for a switch whose default is neither on nor off. */
  negation?: string;
}

/** All that one command or function takes. */
export type Schema = Record<string, Option>;

type Optionally<Values> = {
  [Key in keyof Values as undefined extends Values[Key] ? never : Key]: Values[Key];
} & { [Key in keyof Values as undefined extends Values[Key] ? Key : never]?: Values[Key] };

/** What a caller gives. */
export type Given<Options extends Schema> = Optionally<{
  [Key in keyof Options]: z.input<ReturnType<Options[Key]['schema']>>;
}>;
/** The same, checked and with the defaults filled in. */
export type Resolved<Options extends Schema> = Optionally<{
  [Key in keyof Options]: z.output<ReturnType<Options[Key]['schema']>>;
}>;

export const required = <Out, In>(kind: Kind<Out, In>, help: string): Option<Out, In> => ({
  ...kind,
  help,
  isRequired: true,
});

/** `usual` says what is done without it. */
export const optional = <Out, In>(
  kind: Kind<Out, In>,
  help: string,
  usual?: string,
): Option<Out | undefined, In | undefined> => ({
  ...kind,
  help,
  usual,
  schema: () => z.optional(kind.schema()),
});

export const defaulted = <Out, In>(
  kind: Kind<Out, In>,
  help: string,
  value: NoInfer<In>,
): Option<Out, In | undefined> => ({
  ...kind,
  help,
  usual: String(value) || undefined,
  schema: () => z.prefault(kind.schema(), value as never) as z.ZodMiniType<Out, In | undefined>,
});

const BOOLEAN: Kind<boolean> = {
  wanted: 'true or false',
  schema: z.boolean,
  fromText: (text) => z.stringbool().safeParse(text).data ?? text,
};

/** Off unless it is given. */
export const flag = (help: string) => ({ ...defaulted(BOOLEAN, help, false), usual: undefined });

export const toggle = (help: string, negation: string, usual?: string) => ({
  ...optional(BOOLEAN, help, usual),
  negation,
});

export const text = (value: string, wanted = 'a string that is not empty'): Kind<string> => ({
  wanted,
  value,
  schema: () => z.string().check(z.regex(/\S/)),
});

export const path = (value: string): Kind<string> => text(value, 'a path');

const numberIf = (pattern: RegExp) => (text: string) => (pattern.test(text) ? Number(text) : text);

export const whole = (least: number, most?: number): Kind<number> => ({
  wanted: `a whole number ${most ? `from ${least} to ${most}` : `of at least ${least}`}`,
  value: 'n',
  fromText: numberIf(/^-?\d+$/),
  schema: () => z.int().check(z.gte(least), z.lte(most ?? Number.MAX_SAFE_INTEGER)),
});

/** A number above zero, and below `limit` if there is one. */
export const positive = (value: string, example: number, limit?: number): Kind<number> => ({
  wanted: `a number ${limit ? `between 0 and ${limit}` : 'above 0'}, such as ${example}`,
  value,
  fromText: numberIf(/^-?\d*\.?\d+(e-?\d+)?$/i),
  schema: () => z.number().check(z.gt(0), z.lt(limit ?? Number.MAX_VALUE)),
});

export const choice = <const Name extends string>(value: string, choices: readonly Name[]): Kind<Name> => ({
  wanted: `one of ${choices.join(', ')}`,
  value,
  choices,
  schema: () => z.enum(choices) as unknown as z.ZodMiniType<Name, Name>,
});

/** A string that `read` turns into its value, or refuses by giving none. */
export const written = <Out>(
  value: string,
  wanted: string,
  read: (text: string) => Out | undefined,
): Kind<Out, string> => ({
  wanted,
  value,
  schema: () =>
    z.pipe(z.string(), z.transform(read)).check(z.refine((result) => result !== undefined)) as z.ZodMiniType<
      Out,
      string
    >,
});

/** What is passed on as it is, if it `fits`. */
export const opaque = <Value>(wanted: string, fits: (value: Value) => boolean): Kind<Value> => ({
  wanted,
  schema: () => z.custom<Value>((value) => value !== undefined && value !== null && fits(value as Value)),
});

/** On the command line it is the first. */
export const either = <A, InA, B, InB>(
  first: Kind<A, InA>,
  second: Kind<B, InB>,
): Kind<A | B, InA | InB> => ({
  ...first,
  wanted: `${first.wanted}${first.item ? ';' : ''} or ${second.wanted}`,
  schema: () => z.union([first.schema(), second.schema()]),
});

/** On the command line, the option is repeated. */
export const list = <Out, In>(item: Kind<Out, In>, least = 0, most?: number): Kind<Out[], readonly In[]> => ({
  ...item,
  wanted: `an array${most ? ` of at most ${most}` : least ? ` of ${least} or more` : ''}, each item ${item.wanted}`,
  item,
  fromText: (text, earlier = []) => [...(earlier as unknown[]), item.fromText?.(text) ?? text],
  schema: () => z.array(item.schema()).check(z.minLength(least), ...(most ? [z.maxLength(most)] : [])),
});

/** On the command line, commas part the items. */
export const commaList = <Out, In>(item: Kind<Out, In>, least = 0): Kind<Out[], readonly In[]> => ({
  ...list(item, least),
  value: 'list',
  fromText: (text) => text.split(',').map((part) => item.fromText?.(part.trim()) ?? part.trim()),
});

export const callback = <Call>(): Kind<Call> => opaque('a function', (value) => typeof value === 'function');

export type Stream<Item> = Iterable<Item> | AsyncIterable<Item>;

export const isStream = (value: unknown): boolean =>
  typeof value !== 'string' && (Symbol.iterator in Object(value) || Symbol.asyncIterator in Object(value));

/** Its items are checked as they are taken. */
export const stream = <Item>(items: string): Kind<Stream<Item>> =>
  opaque<Stream<Item>>(`an iterable of ${items}`, isStream);

export const CONTROL = {
  onProgress: optional(callback<Required<Control>['onProgress']>(), 'is told how far each stage has come'),
  signal: optional(
    opaque<AbortSignal>('an AbortSignal', (value) => value instanceof AbortSignal),
    'stops the work',
  ),
};

export function helpOf({ help, choices, usual }: Option): string {
  const notes = [choices && `one of ${choices.join(', ')}`, usual && `default: ${usual}`].filter(Boolean);
  return notes.length > 0 ? `${help} (${notes.join('; ')})` : help;
}

const validators = new WeakMap<Schema, z.ZodMiniObject>();

export function validatorOf(options: Schema): z.ZodMiniObject {
  const shape = () => Object.fromEntries(Object.entries(options).map(([key, { schema }]) => [key, schema()]));
  if (!validators.has(options)) validators.set(options, z.strictObject(shape()));
  return validators.get(options) as z.ZodMiniObject;
}

const NEAR = 0.75;

/** From 0 to 1: the share of letters in common, in any order, with more for a name that holds the other. */
function likeness(...names: string[]): number {
  const [short, long] = names
    .map((name) => name.toLowerCase().replace(/[-_]/g, ''))
    .sort((a, b) => a.length - b.length);
  const share = 1 - [...short].reduce((rest, letter) => rest.replace(letter, ''), long).length / long.length;
  return short.length > 2 && long.includes(short) ? Math.max(NEAR, share) : share;
}

function unknownOption(given: string, keys: string[]): UsageError {
  const [nearest] = keys.toSorted((a, b) => likeness(given, b) - likeness(given, a));
  const isNear = nearest !== undefined && likeness(given, nearest) >= NEAR;
  const advice = isNear ? `Did you mean \`${nearest}\`?` : `The options are: ${keys.join(', ') || 'none'}.`;
  return new UsageError(`\`${given.slice(0, 60)}\` is not an option. ${advice}`);
}

/** Checks what a caller gave, and fills in the defaults. */
export function parseOptions<Options extends Schema>(options: Options, given: unknown): Resolved<Options> {
  if (typeof given !== 'object' || given === null || Array.isArray(given)) {
    const example = Object.keys(options).filter((key, place) => place === 0 || options[key].isRequired);
    throw mustBe('the options', `one object, such as { ${example.join(', ')} }`, given);
  }
  const { data, error } = validatorOf(options).safeParse(given);
  if (!error) return data as Resolved<Options>;
  // A mistyped name is the likeliest cause of any other issue.
  const unknown = error.issues.find((issue) => issue.code === 'unrecognized_keys');
  if (unknown) throw unknownOption(unknown.keys[0], Object.keys(options));
  const [key, place] = error.issues[0].path as [string, number?];
  const value = (given as Record<string, unknown>)[key];
  const { wanted, item, isSecret } = options[key];
  if (value === undefined) throw new UsageError(`\`${key}\` is required. Give ${wanted}.`);
  if (isSecret) throw new UsageError(`\`${key}\` must be ${wanted}.`);
  if (item && place !== undefined)
    throw mustBe(`each of \`${key}\``, item.wanted, (value as unknown[])[place]);
  throw mustBe(`\`${key}\``, wanted, value);
}
