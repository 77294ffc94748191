import { type ByteStream, peek } from '../bytes.ts';
import type { Bzip2Options } from './bzip2.ts';

type Decoder = (bytes: ByteStream, name: string, options: Bzip2Options) => ByteStream;

/** Signatures are in hexadecimal. */
const COMPRESSIONS: { signature: RegExp; load: () => Promise<Decoder> }[] = [
  { signature: /^1f8b08/, load: async () => (await import('./gzip.ts')).gunzip },
  // "BZh9" could open a text, so the first byte of a marker is asked for too.
  { signature: /^425a683[1-9](31|17|$)/, load: async () => (await import('./bzip2.ts')).bunzip2 },
  { signature: /^fd377a585a00/, load: async () => (await import('./xz.ts')).unxz },
  // The second form is a skippable frame, which pzstd writes first.
  { signature: /^(28b52ffd|5.2a4d18)/, load: async () => (await import('./zstd.ts')).unzstd },
];

const SIGNATURE_BYTES = 6;

const compressionOf = (head: Buffer) =>
  COMPRESSIONS.find(({ signature }) => signature.test(head.toString('hex', 0, SIGNATURE_BYTES)));

export const isCompressed = (head: Buffer): boolean => compressionOf(head) !== undefined;

/** Undoes the compression that the stream's signature shows, if any. */
export async function* decompress(source: ByteStream, name: string, options: Bzip2Options): ByteStream {
  const { head, bytes } = await peek(source, SIGNATURE_BYTES);
  const compression = compressionOf(head);
  yield* compression ? (await compression.load())(bytes, name, options) : bytes;
}
