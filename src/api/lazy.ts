import { checkArgument, FUNCTION, type Kind, OBJECT, optional, STRING } from '../base/arguments.ts';

type Command = (options: never) => Promise<unknown>;

/** Options that mean the same wherever they occur. */
const SHARED: Record<string, Kind> = {
  onProgress: optional(FUNCTION),
  signal: optional({ wanted: 'an AbortSignal', fits: (value) => value instanceof AbortSignal }),
  lang: optional(STRING),
  lexicon: optional(STRING),
  cluster: optional(STRING),
};

/** A command's function, which checks its options against `kinds` and loads its code when first called. */
export function lazy<Name extends string, Module extends Record<Name, Command>>(
  name: Name,
  load: () => Promise<Module>,
  kinds: { [Option in keyof Parameters<Module[Name]>[0]]: Kind },
): Module[Name] {
  const checks = Object.entries<Kind>({ ...SHARED, ...kinds });
  const argument = { ...OBJECT, wanted: `one object, such as { ${Object.keys(kinds).join(', ')} }` };
  let module: Module | undefined;
  const command: Command = async (options) => {
    checkArgument(`${name}: the argument`, options, argument);
    for (const [option, kind] of checks) checkArgument(`${name}: ${option}`, options[option], kind);
    module ??= await load();
    return module[name](options);
  };
  return command as Module[Name];
}
