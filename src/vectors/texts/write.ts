// The two forms in which the vectors of texts are written.
import { open } from 'node:fs/promises';
import { bytesOf } from '../../base/arrays.ts';
import { writeAtomically } from '../../io/atomic.ts';
import { MAX_DECIMAL_BYTES, writeDecimal } from '../formats/decimal.ts';
import { npyHeader } from '../formats/encode.ts';
import { wordFileFor } from '../formats/word-files.ts';
import type { Embedding } from './embed.ts';

export interface EmbeddedBatch {
  ids: string[];
  embeddings: Embedding[];
}

const COMMA = 0x2c;

export function asJsonLines({ ids, embeddings }: EmbeddedBatch): Uint8Array {
  const heads = ids.map((id, at) => `{"id":${JSON.stringify(id)},"words":${embeddings[at].words},"vector":[`);
  const room = (head: string, at: number) =>
    3 * head.length + embeddings[at].vector.length * (MAX_DECIMAL_BYTES + 1) + 3;
  const bytes = Buffer.allocUnsafe(heads.reduce((sum, head, at) => sum + room(head, at), 0));
  let end = 0;
  for (const [at, { vector }] of embeddings.entries()) {
    end += bytes.write(heads[at], end);
    for (let index = 0; index < vector.length; index++) {
      if (index > 0) bytes[end++] = COMMA;
      end = writeDecimal(vector[index], bytes, end);
    }
    end += bytes.write(']}\n', end);
  }
  return bytes.subarray(0, end);
}

async function withFile(path: string, use: (file: Awaited<ReturnType<typeof open>>) => Promise<unknown>) {
  await writeAtomically(path, async (temporaryPath) => {
    const file = await open(temporaryPath, 'w');
    await use(file).finally(() => file.close());
  });
}

/** The ids go where the words of a matrix do, so the two files open as vectors. */
export function writeMatrix(
  path: string,
  dimensions: number,
  batches: AsyncIterable<EmbeddedBatch>,
): Promise<void> {
  return withFile(path, (matrix) =>
    withFile(wordFileFor(path), async (idFile) => {
      let rows = 0;
      await matrix.appendFile(npyHeader(rows, dimensions, 4));
      for await (const { ids, embeddings } of batches) {
        await matrix.appendFile(Buffer.concat(embeddings.map(({ vector }) => bytesOf(vector))));
        await idFile.appendFile(ids.map((id) => `${id.replace(/[\r\n]/g, ' ')}\n`).join(''));
        rows += ids.length;
      }
      await matrix.write(npyHeader(rows, dimensions, 4), 0, undefined, 0);
    }),
  );
}
