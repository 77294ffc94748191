import { isUtf8 } from 'node:buffer';
import { UsageError } from '../base/errors.ts';
import { asBuffer, type ByteStream, countNewlines, NEWLINE, peek, startsWith } from './bytes.ts';
import { DamageError } from './compression/damage.ts';

const UTF8_MARK = '\xef\xbb\xbf';
const DECLARATION_BYTES = 128;

const advice =
  'Name its encoding with `encoding`, such as windows-1252 or iso-8859-2; for one input of several, INPUT=NAME.';
export const NOT_UTF8 = `this is not UTF-8 text. ${advice}`;
export const NOT_TEXT =
  "this is binary data, not text. Check the file; if it is UTF-16, give `encoding: 'utf-16le'`.";

/** A byte-order mark is believed first, then the user, then an XML declaration. */
function encodingOf(head: Buffer, given: string | undefined): string {
  if (startsWith(head, UTF8_MARK)) return 'utf-8';
  if (startsWith(head, '\xff\xfe') || startsWith(head, '\xfe\xff')) return 'utf-16';
  const declared = /^<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)/.exec(head.toString('latin1'))?.[1];
  // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
  return given ?? (declared && !/^utf-?16/i.test(declared) ? declared : 'utf-8');
}

async function* transcode(bytes: ByteStream, name: string, encoding: string): ByteStream {
  const { default: iconv } = await import('iconv-lite');
  let decoder: ReturnType<typeof iconv.getDecoder> | undefined;
  let line = 1;
  const decode = (part?: Uint8Array): Uint8Array => {
    if (!iconv.encodingExists(encoding)) {
      throw new UsageError(`${name}: "${encoding}" is not a known encoding. ${advice}`);
    }
    decoder ??= iconv.getDecoder(encoding, { fatal: true });
    try {
      const output = Buffer.from((part ? decoder.write(asBuffer(part)) : decoder.end()) ?? '');
      line += countNewlines(output);
      return output;
    } catch {
      const [before] = iconv.decode(asBuffer(part ?? new Uint8Array()), encoding).split('\ufffd', 1);
      line += countNewlines(Buffer.from(before));
      throw new DamageError(`${name}:${line}: this is not ${encoding} text. ${advice}`);
    }
  };
  for await (const part of bytes) yield decode(part);
  yield decode();
}

/** The stream as UTF-8 with no byte-order mark. Input that claims to be UTF-8 is passed on unchecked. */
export async function* toUtf8(source: ByteStream, name: string, given?: string): ByteStream {
  // A line typed at a terminal must not wait for more than a byte-order mark takes.
  const start = await peek(source, UTF8_MARK.length);
  const { head, bytes } = startsWith(start.head, '<?x') ? await peek(start.bytes, DECLARATION_BYTES) : start;
  const encoding = encodingOf(head, given);
  if (!/^utf-?8$/i.test(encoding)) return yield* transcode(bytes, name, encoding);
  let skip = startsWith(head, UTF8_MARK) ? UTF8_MARK.length : 0;
  for await (const part of bytes) {
    yield part.subarray(skip);
    skip = Math.max(0, skip - part.length);
  }
}

/** Where the first line that is not UTF-8 starts, or -1. */
export function findUndecodableLine(bytes: Uint8Array): number {
  if (isUtf8(bytes)) return -1;
  for (let start = 0; ; ) {
    const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    if (!isUtf8(bytes.subarray(start, end))) return start;
    start = end;
  }
}
