import type { Command } from 'commander';
import { formatCount } from '../../base/figures.ts';
import { FORMATS } from '../../sources/input-options.ts';
import { type CorpusSummary, describeDropped, describeSkipped } from '../../sources/summary.ts';
import { encodingOption, languageOption, repeated } from '../options.ts';
import { formatTable } from '../print.ts';

/** How text is read, by every command that reads it. */
export function addReadingOptions(command: Command, formats: readonly string[]): Command {
  return command
    .option(
      '--from <format>',
      `${formats.join(', ')}; INPUT=FORMAT for one input (default: recognised)`,
      repeated,
    )
    .addOption(encodingOption())
    .option(
      '--wrapped',
      'in plain text, join lines up to a blank one (default: where they are plainly wrapped)',
    )
    .option('--no-wrapped', 'never join lines')
    .option('--text-field <path>', 'where a JSON or Parquet record keeps its text (default: text)')
    .option('--skip-errors', 'count what is cut or corrupt, and go on');
}

/** The options of every command that reads a corpus. They parse into `InputOptions`. */
export const addInputOptions = (command: Command): Command =>
  addReadingOptions(command, FORMATS).addOption(languageOption());

/** What each input gave, and what was skipped and why. */
export function describeSummary(summary: CorpusSummary): string {
  const { inputs, documents, tokens, language, droppedTemplates } = summary;
  const lines = inputs.length > 1 ? [...inputs, { input: 'total', documents, tokens, skipped: {} }] : inputs;
  const rows = lines.map((line) => [
    line.input,
    formatCount(line.documents),
    formatCount(line.tokens),
    describeSkipped(line.skipped),
  ]);
  const heading = ['input', 'documents', 'tokens', rows.some((row) => row[3]) ? 'skipped' : ''];
  const holes = droppedTemplates
    ? `\ntemplates dropped inside sentences: ${describeDropped(droppedTemplates)}`
    : '';
  return `${formatTable([heading, ...rows], [1, 2])}${holes}\nlanguage: ${language}`;
}
