import type { Command } from 'commander';
import { UsageError } from '../base/errors.ts';

/** What is not read or written from start to end, by the name that the help gives it. */
const ON_DISK = ['model', 'space', 'folder', 'lexicon'];

/** Refuses a `-` that cannot stand for standard input or output. */
export function checkDashes(command: Command): void {
  const places = [
    ...command.registeredArguments.map((argument, index) => ({
      holds: argument.name(),
      value: command.processedArgs[index],
      isOutput: false,
    })),
    ...command.options.map((option) => ({
      holds: /<(\w+)/.exec(option.flags)?.[1] ?? '',
      value: command.getOptionValue(option.attributeName()),
      isOutput: option.name() === 'output',
    })),
  ];
  // Among words, a dash is a minus.
  const dashes = places.flatMap((place) =>
    place.holds === 'word' ? [] : [place.value].flat().flatMap((value) => (value === '-' ? [place] : [])),
  );
  for (const { holds, isOutput } of dashes) {
    const stream = isOutput ? 'go to standard output' : 'come from standard input';
    if (ON_DISK.includes(holds)) throw new UsageError(`a ${holds} cannot ${stream}. Give a path for "-".`);
  }
  if (dashes.filter(({ isOutput }) => !isOutput).length > 1)
    throw new UsageError('standard input can be read only once. Give a path for all but one "-".');
}
