import { Option } from 'commander';
import type { Info, InfoOptions } from '../../api/info.ts';
import { formatCount } from '../../base/figures.ts';
import { withControl } from '../control.ts';
import { type AddCommand, examples, jsonOption } from '../options.ts';
import { formatTable, printResult } from '../print.ts';
import { formatModel } from '../training/model-report.ts';
import { formatRules } from '../training/rules-report.ts';
import { printable } from '../vectors/describe.ts';
import { addReadingOptions } from '../vectors/reading.ts';
import { notesOn } from './report.ts';

const UNCHECKED = 'No fault was found, but this file has no checksums, so damage may have gone unseen.';

/** Settings as the options that give them: `minCount: 5` is `--min-count 5`. */
function asOptions(settings: unknown): string {
  return Object.entries(settings ?? {})
    .filter(([, value]) => value !== undefined && value !== false)
    .map(
      ([name, value]) =>
        `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}${value === true ? '' : ` ${value}`}`,
    )
    .join(' ');
}

function describe(info: Info): string {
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

export const addInfo: AddCommand = (program) =>
  addReadingOptions(
    program
      .command('info')
      .argument('<path>', 'a space, a tagger model, a vector file or any other stored file'),
  )
    .description('show what a space, a model or another stored file holds, and what made it')
    .option('--verify', 'read all of it, and check it against its checksums')
    .addOption(new Option('--rules', "list a brill model's rules").conflicts('verify'))
    .addOption(jsonOption())
    .addHelpText('after', examples('info pt', 'info pt --verify', 'info pt.model --json'))
    .action(async (path: string, flags: InfoOptions & { json?: boolean; rules?: boolean }) => {
      if (flags.rules) {
        const { rules } = await import('../../api/rules.ts');
        return printResult(rules({ model: path }), flags, formatRules);
      }
      const { info } = await import('../../api/info.ts');
      const result = await (flags.verify
        ? withControl((control) => info({ ...flags, path, ...control }))
        : info({ ...flags, path }));
      if (flags.verify) console.error(result.hasChecksums ? 'Every file matches its checksum.' : UNCHECKED);
      await printResult(result, flags, describe);
    });
