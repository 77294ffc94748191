import { withControl } from '../control.ts';
import { type AddCommand, examples, jsonOption } from '../options.ts';
import { printResult } from '../print.ts';

interface Flags {
  output: string;
  mirror?: string;
  contact?: string;
  json?: boolean;
}

export const addDownload: AddCommand = (program) => {
  program
    .command('download')
    .description("fetch a Wikimedia wiki's newest complete dump, resuming an earlier attempt")
    .argument('<wiki>', 'database name, such as ptwiki, plwiki or enwiktionary')
    .requiredOption('-o, --output <folder>', 'where to put the files')
    .option('--mirror <url>', 'a copy of the dump server (default: https://dumps.wikimedia.org)')
    .option('--contact <address>', 'your e-mail address or URL, sent in the User-Agent as Wikimedia asks')
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'download ptwiki -o dumps/ptwiki --contact you@example.org',
        'download plwiki -o dumps/plwiki --mirror https://mirror.example.org/wikimedia',
      ),
    )
    .action(async (wiki: string, flags: Flags) => {
      const { download } = await import('../../api/download.ts');
      const result = await withControl((control) => download({ wiki, ...flags, ...control }));
      await printResult(result, flags, ({ files }) => files.map((file) => file.path).join('\n'));
    });
};
