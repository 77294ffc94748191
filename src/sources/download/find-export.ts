import { fileError, HalvecError, inputError } from '../../base/errors.ts';
import type { Mirror } from './mirror.ts';

export interface DumpFile {
  /** A plain file name, safe to join to a folder. */
  name: string;
  /** Where it lies on the mirror. */
  path: string;
  sha256: string;
  /** Absent if the mirror does not say. */
  bytes?: number;
}

export interface WikiExport {
  date: string;
  parts: DumpFile[];
}

const MONTHS_BACK = 12;
const MAX_LISTING_BYTES = 2 ** 24;
const CHECKSUM_LINE = /^([\da-f]{64})\s+\*?(?:\.\/)?(.+)$/i;
const PLAIN_NAME = /^[a-z\d][\w.-]{0,199}$/i;

/** The text at `path`, or undefined if the answer has one of the statuses that mean `absent`. */
function readListing(mirror: Mirror, path: string, absent: number[]): Promise<string | undefined> {
  return mirror.fetch(path, async (response) => {
    if (absent.includes(response.statusCode ?? 0)) return undefined;
    if (response.statusCode !== 200) throw mirror.refusal(path, response);
    let text = '';
    for await (const piece of response.setEncoding('utf8')) {
      text += piece;
      if (text.length > MAX_LISTING_BYTES) {
        throw fileError(mirror.address(path), 'this is too long for a listing. Check `mirror`.');
      }
    }
    return text;
  });
}

/** Newest first. Runs start on the 1st, so the calendar stands in for a mirror that lists no folders. */
async function candidateDates(mirror: Mirror, folder: string): Promise<string[]> {
  const listed = (await readListing(mirror, folder, [403, 404]))?.match(/\d{4}-\d\d-\d\d(?=\/|")/g);
  if (listed) return [...new Set(listed)].sort().reverse();
  const now = new Date();
  return Array.from({ length: MONTHS_BACK }, (_, back) =>
    new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - back)).toISOString().slice(0, 10),
  );
}

async function listParts(mirror: Mirror, folder: string): Promise<DumpFile[]> {
  const listPath = `${folder}SHA256SUMS`;
  const lines = (await readListing(mirror, listPath, [404]))?.split('\n') ?? [];
  const parts = new Map<string, DumpFile>();
  for (const [index, line] of lines.entries()) {
    if (!line.trim()) continue;
    const [, sha256, name] = CHECKSUM_LINE.exec(line.trim()) ?? [];
    if (!name || !PLAIN_NAME.test(name)) {
      const problem = 'this is not a SHA-256 sum and a plain file name. Try another `mirror`.';
      throw inputError(mirror.address(listPath), index + 1, problem);
    }
    parts.set(name, { name, path: folder + name, sha256: sha256.toLowerCase() });
  }
  return [...parts.values()];
}

/** Adds the sizes; gives nothing if a part is missing, as on a mirror that is still copying the export. */
async function measureParts(mirror: Mirror, parts: DumpFile[]): Promise<DumpFile[]> {
  const measured: DumpFile[] = [];
  for (const part of parts) {
    const { statusCode, headers } = await mirror.fetch(
      part.path,
      async (response) => {
        await response.toArray();
        return response;
      },
      () => ({ method: 'HEAD' }),
    );
    if (statusCode === 404) return [];
    measured.push({ ...part, bytes: (statusCode === 200 && Number(headers['content-length'])) || undefined });
  }
  return measured;
}

/** The newest export of a wiki's current pages whose `SHA256SUMS` is written and whose parts are all there. */
export async function findExport(mirror: Mirror, wiki: string): Promise<WikiExport> {
  const folder = `other/mediawiki_content_current/${wiki}/`;
  for (const date of await candidateDates(mirror, folder)) {
    const parts = await measureParts(mirror, await listParts(mirror, `${folder}${date}/xml/bzip2/`));
    if (parts.length > 0) return { date, parts };
  }
  throw new HalvecError(
    `${mirror.address(folder)}: no complete export of ${wiki} is there. Check the name (such as ptwiki or enwiktionary) and \`mirror\`.`,
  );
}
