import { setMaxListeners } from 'node:events';
import { mkdir, stat } from 'node:fs/promises';
import { sumOf } from '../base/arrays.ts';
import { explainSystemError, fileError } from '../base/errors.ts';
import { type Control, startStage } from '../base/progress.ts';
import { version } from '../io/package-info.ts';
import type { Options } from '../options/index.ts';
import { fetchPart } from '../sources/download/fetch-part.ts';
import { type DumpFile, findExport } from '../sources/download/find-export.ts';
import { Mirror } from '../sources/download/mirror.ts';
import { type DownloadedFile, removeAbandoned, reveal } from '../sources/download/staging.ts';

export interface DownloadResult {
  wiki: string;
  /** The day on which the export began. */
  date: string;
  files: DownloadedFile[];
}

/** Starts the stage, and returns the function that reports a part's size on disk. */
function trackSizes(
  control: Control,
  stage: string,
  parts: DumpFile[],
): (index: number, bytes: number) => void {
  const total = sumOf(parts, ({ bytes }) => bytes ?? Number.NaN) || undefined;
  const advance = startStage(control, stage, 'bytes', total);
  const sizes = parts.map(() => 0);
  return (index, bytes) => {
    if (bytes <= sizes[index]) return;
    advance(bytes - sizes[index]);
    sizes[index] = bytes;
  };
}

/** Downloads the newest complete export of a Wikimedia wiki, resuming whatever an earlier call left. */
export async function download(options: Options<'download'>): Promise<DownloadResult> {
  const { wiki, output, contact } = options;
  const root = new URL(options.mirror);
  if (!root.pathname.endsWith('/')) root.pathname += '/';
  const userAgent = `halvec/${version} (dump downloader for word vectors${contact ? `; ${contact}` : ''})`;
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...(options.signal ? [options.signal] : [])]);
  setMaxListeners(0, signal);
  const mirror = new Mirror(root, userAgent, signal);
  try {
    if ((await stat(output).catch(() => undefined))?.isFile()) {
      throw fileError(output, 'this is a file. Give `output` a folder.');
    }
    const { date, parts } = await findExport(mirror, wiki);
    await mkdir(output, { recursive: true });
    const report = trackSizes(options, `downloading ${wiki} of ${date}`, parts);
    const pending = parts.map((part, index) =>
      fetchPart(mirror, part, output, { signal, onSize: (bytes) => report(index, bytes) }),
    );
    const files = await Promise.all(pending).catch(async (error) => {
      // Nothing may go on writing after the failure is reported.
      failure.abort();
      await Promise.allSettled(pending);
      throw error;
    });
    await reveal(files);
    await removeAbandoned(output, wiki);
    return { wiki, date, files };
  } catch (error) {
    throw explainSystemError(error);
  } finally {
    mirror.close();
  }
}
