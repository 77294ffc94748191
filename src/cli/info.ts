import type { Info } from '../api/info.ts';
import { UsageError } from '../base/errors.ts';
import { formatCount } from '../base/figures.ts';
import { flag } from '../base/options.ts';
import * as library from '../library.ts';
import * as schemas from '../options/index.ts';
import type { WordedRule } from '../taggers/methods/brill/wording.ts';
import { command, flagOf } from './command.ts';
import { formatTable, printResult } from './print.ts';
import { controlled } from './runs.ts';
import { notesOn } from './spaces.ts';
import { formatModel } from './taggers/train.ts';
import { printable } from './vectors/describe.ts';

const UNCHECKED = 'No fault was found, but this file has no checksums, so damage may have gone unseen.';

/** Settings as the options that give them: `minCount: 5` is `--min-count 5`. */
function asOptions(settings: unknown): string {
  return Object.entries(settings ?? {})
    .filter(([, value]) => value !== undefined && value !== false)
    .map(([key, value]) => (value === true ? flagOf(key) : `${flagOf(key)} ${value}`))
    .join(' ');
}

async function describe(info: Info): Promise<string> {
  if (info.kind === 'model') return formatModel(info);
  if (info.kind === 'lexicon')
    return `a dictionary of ${formatCount(info.forms)} forms in ${formatCount(info.entries)} entries`;
  if (info.kind === 'file') return `a file of kind "${printable(info.holds)}", version ${info.version}`;
  const space = info.kind === 'space' ? info : undefined;
  const facts = {
    inputs: space?.inputs.map(({ input }) => input).join(', '),
    documents: space?.documents,
    tokens: space?.tokens,
    words: info.words,
    'capitalised forms': space?.casedForms,
    phrases: space?.phrases,
    dimensions: info.dimensions,
    language: info.kind === 'space' ? info.language : info.text?.language,
    settings: asOptions(info.settings),
  };
  const rows = Object.entries(facts).flatMap(([name, value]) =>
    value ? [[name, typeof value === 'number' ? formatCount(value) : value]] : [],
  );
  if (rows.length === 0) return 'No run has finished on this space. Run the command that began it again.';
  return [formatTable(rows), ...(space ? notesOn(space) : [])].join('\n');
}

/** A rule a line, after the number of training tokens that it gained. */
export const describeRule = ({ attribute, to, conditions, gain }: WordedRule): string =>
  `${String(gain).padStart(6)}  ${attribute} -> ${to} if ${conditions.join(' and ')}`;

export const info = command({
  name: 'info',
  summary: 'show what a space, a model or another stored file holds, and what made it',
  options: { ...schemas.info, rules: flag("list a brill model's rules") },
  arguments: ['path'],
  examples: ['info pt', 'info pt --verify', 'info pt.model --json'],
  async run({ rules, ...options }, extras) {
    if (rules) {
      if (options.verify) throw new UsageError('give --rules or --verify, not both.');
      const found = (await import('../api/rules.ts')).rules({ model: options.path });
      return printResult(found, extras, () => found.map(describeRule).join('\n'));
    }
    const result = await (options.verify ? controlled(library.info) : library.info)(options);
    if (options.verify) console.error(result.hasChecksums ? 'Every file matches its checksum.' : UNCHECKED);
    await printResult(result, extras, describe);
  },
});
