// `npm run docs` writes docs/options.md from the commands' schemas.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { CONTROL } from '../src/base/options.ts';
import { argumentOf, canBeTyped, flagsOf, negationOf, optionOf } from '../src/cli/command.ts';
import { COMMAND_GROUPS } from '../src/cli/main.ts';
import * as schemas from '../src/options/index.ts';

export const OPTIONS_PAGE = new URL('../docs/options.md', import.meta.url);

const INTRODUCTION = `# Commands and options

\`npm run docs\` generates this page. \`halvec COMMAND --help\` says the same, with examples. Every command also takes
[\`--json\`](output.md). The keys are those of the [library's functions](programs.md#commands-as-functions).`;

const SCHEMAS = { ...schemas };
const code = (text) => `\`${text}\``;
const row = (cells) => `| ${cells.join(' | ')} |`;
const table = (headings, rows) => [headings, headings.map(() => '---'), ...rows].map(row).join('\n');

/** The library's page describes `onProgress` and `signal` once. */
const keysOf = (schema) => Object.keys(schema).filter((key) => !(key in CONTROL));

function describe({ help, choices, value, wanted, isRequired, usual = '' }) {
  const values = choices ? choices.map(code).join(', ') : value === 'n' && wanted;
  return [values ? `${help} (${values})` : help, isRequired ? 'required' : usual];
}

function optionRows(line, key, schema) {
  const option = optionOf(line, key);
  const typed = line.arguments.includes(key) ? argumentOf(option) : flagsOf(key, option);
  const own = [canBeTyped(option) ? code(typed) : '', key in schema ? code(key) : '', ...describe(option)];
  return option.negation ? [own, [code(negationOf(key)), code(`${key}: false`), option.negation, '']] : [own];
}

function commandSection(line, name) {
  const functionName = functionNameOf(name);
  const words = line.words ? [[code('[word...]'), '', line.words, '']] : [];
  const rows = keysOf(line.options).flatMap((key) => optionRows(line, key, SCHEMAS[functionName]));
  const summary = line.summary.replace(/^./, (letter) => letter.toUpperCase()).replace(/(?<!\?)$/, '.');
  return [
    `### ${name}`,
    `${summary} In the library: ${code(functionName)}.`,
    table(['Command line', 'Key', 'Meaning', 'Default'], rows.toSpliced(line.arguments.length, 0, ...words)),
  ];
}

export const functionNameOf = (command) =>
  command === 'export' ? 'exportVectors' : command.replace(/ (.)/, (_, letter) => letter.toUpperCase());

const sectionsOf = (line) =>
  line.members?.flatMap((member) => commandSection(member, `${line.name} ${member.name}`)) ??
  commandSection(line, line.name);

function loaderSection(name) {
  const rows = keysOf(SCHEMAS[name]).map((key) => [code(key), ...describe(SCHEMAS[name][key])]);
  return [`### ${name}`, table(['Key', 'Meaning', 'Default'], rows)];
}

export function optionsPage() {
  const groups = Object.entries(COMMAND_GROUPS).flatMap(([heading, lines]) => [
    `## ${heading.replace(':', '')}`,
    ...lines.flatMap(sectionsOf),
  ]);
  const loaders = ['## Loading in a program', ...['loadVectors', 'loadTagger'].flatMap(loaderSection)];
  return `${[INTRODUCTION, '<!-- options -->', ...groups, ...loaders, '<!-- /options -->'].join('\n\n')}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(OPTIONS_PAGE, optionsPage());
