/** Apart from the formats themselves, so that a command's help loads none of them. */
export const WRITTEN_FORMATS = ['wordtag', 'wordtag-lines', 'tsv', 'conllu', 'xces', 'ccl', 'plain'] as const;
export type WrittenFormatName = (typeof WRITTEN_FORMATS)[number];
export const CORPUS_FORMATS = [...WRITTEN_FORMATS, 'tei', 'dag'] as const;
export type CorpusFormatName = (typeof CORPUS_FORMATS)[number];

const WITH_READINGS = ['xces', 'ccl', 'plain', 'tei', 'dag'] as const;

/** Whether a format holds a token's candidate readings. */
export const listsReadings = (format: string): format is (typeof WITH_READINGS)[number] =>
  WITH_READINGS.some((name) => name === format);

/** What to write a corpus as by default: its own format, or the nearest that can be written and fits a `.xml` name. */
export function writtenAs(format: CorpusFormatName, output?: unknown): WrittenFormatName {
  if (format === 'tei' || (format !== 'ccl' && formatByExtension(output, ['xml']))) return 'xces';
  return format === 'dag' ? 'plain' : format;
}

/** The format that an output's extension names, if any of `formats`. */
export const formatByExtension = <Name extends string>(
  output: unknown,
  formats: readonly Name[],
): Name | undefined =>
  formats.find((format) => typeof output === 'string' && output.toLowerCase().endsWith(`.${format}`));
