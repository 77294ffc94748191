import { closeSync, existsSync, fstatSync, openSync, readSync, statSync, writeSync } from 'node:fs';
import {
  ARRAY_TYPES,
  type ArrayOf,
  type ArrayType,
  areFinite,
  bytesOf,
  padded,
  type TypedArray,
  typeOf,
} from '../base/arrays.ts';
import { explainSystemError, fileError } from '../base/errors.ts';
import { BLOCK_BYTES, blockChecksums, blocksIn, sumWindow, WINDOW_BYTES } from '../kernels/checksum.ts';
import { permitted } from './confinement.ts';
import {
  type ArrayShape,
  CHECKSUM_BYTES,
  type Container,
  type ContainerFormat,
  type ContainerHeader,
  checkChecksums,
  checkNumbers,
  damaged,
  decodeHeader,
  encodeHeader,
  hasContainerSignature,
  headerLength,
  locateArray,
  type Origin,
  PREAMBLE_BYTES,
} from './container.ts';

/** An array that arrives in parts, so that it never has to fit in memory. */
export interface StreamedArray {
  type: ArrayType;
  /** Checked, when it is known beforehand. */
  length?: number;
  parts: Iterable<TypedArray> | AsyncIterable<TypedArray>;
}

/** The system reads and writes less than 2 GiB a call. */
const TRANSFER_BYTES = 2 ** 30;
/** Stands for a length not yet known, so that the header is given room for any. */
const LONGEST = 10 ** 15;

function writeAt(descriptor: number, bytes: Uint8Array, position: number): void {
  for (let done = 0; done < bytes.length; ) {
    const piece = bytes.subarray(done, done + TRANSFER_BYTES);
    done += writeSync(descriptor, piece, 0, piece.length, position + done);
  }
}

/** Sums a body that arrives in parts of any length. */
class BodyChecksums {
  readonly #checksums: number[] = [];
  readonly #pending = new Uint8Array(16 * BLOCK_BYTES);
  #filled = 0;

  add(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length; ) {
      const piece = bytes.subarray(at, at + this.#pending.length - this.#filled);
      at += piece.length;
      this.#pending.set(piece, this.#filled);
      this.#filled += piece.length;
      if (this.#filled === this.#pending.length) this.#sumPending();
    }
  }

  finish(): Uint32Array {
    this.#sumPending();
    return new Uint32Array(this.#checksums);
  }

  #sumPending(): void {
    this.#checksums.push(...blockChecksums(this.#pending.subarray(0, this.#filled), this.#checksums.length));
    this.#filled = 0;
  }
}

const notFinite = (path: string): Error =>
  fileError(
    path,
    'not written: some numbers came out infinite or undefined. Check the input and the settings.',
  );

/**
 * Writes the arrays in order and the header last, so that a stream may fill a later array in passing, or lower a
 * number in `meta`.
 */
export async function writeContainer(
  path: string,
  format: ContainerFormat,
  meta: unknown,
  arrays: Record<string, TypedArray | StreamedArray>,
): Promise<void> {
  const streams = Object.entries(arrays).map(([name, array]): [string, StreamedArray] => [
    name,
    'parts' in array ? array : { type: typeOf(array), length: array.length, parts: [array] },
  ]);
  const shapes: Record<string, ArrayShape> = {};
  for (const [name, { type, length = LONGEST }] of streams) shapes[name] = { type, length };
  const headerBytes = encodeHeader(format, meta, shapes).length;
  const write = async (temporaryPath: string): Promise<void> => {
    const descriptor = openSync(temporaryPath, 'w');
    const checksums = new BodyChecksums();
    let end = headerBytes;
    const append = (bytes: Uint8Array): void => {
      writeAt(descriptor, bytes, end);
      checksums.add(bytes);
      end += bytes.length;
    };
    try {
      for (const [name, stream] of streams) {
        let length = 0;
        for await (const part of stream.parts) {
          if (format.isFinite && !areFinite(part)) throw notFinite(path);
          append(bytesOf(part));
          length += part.byteLength / ARRAY_TYPES[stream.type].BYTES_PER_ELEMENT;
        }
        if (length !== (stream.length ?? length))
          throw new RangeError(`array ${name} is not of its stated length`);
        shapes[name].length = length;
        append(new Uint8Array(padded(end) - end));
      }
      writeAt(descriptor, bytesOf(checksums.finish()), end);
      writeAt(descriptor, encodeHeader(format, meta, shapes, headerBytes), 0);
    } finally {
      closeSync(descriptor);
    }
  };
  // Imported here, so that a lookup does not load it.
  await (await import('./atomic.ts')).writeAtomically(path, write, format);
}

/** Stored checksums are read for so many blocks at a time. */
const PAGE_BLOCKS = 1024;

/** A container on disk. Only its header is read until arrays, or parts of them, are asked for. */
export class ContainerFile<Meta> implements Container<Meta> {
  readonly header: ContainerHeader<Meta>;
  readonly #origin: Origin;
  readonly #descriptor: number;
  readonly #bodyStart: number;
  /** The stored checksums that have been read, by the first block of their page. */
  readonly #pages = new Map<number, Uint32Array>();

  constructor(
    readonly path: string,
    format?: ContainerFormat,
  ) {
    this.#origin = { name: path, format };
    let descriptor: number | undefined;
    try {
      descriptor = openSync(permitted(path), 'r');
      this.#descriptor = descriptor;
      const { size } = fstatSync(descriptor);
      const preamble = this.#read(new Uint8Array(Math.min(size, PREAMBLE_BYTES)), 0);
      this.#bodyStart = headerLength(preamble, size, this.#origin);
      this.header = decodeHeader(this.#read(new Uint8Array(this.#bodyStart), 0), size, this.#origin);
    } catch (error) {
      if (descriptor !== undefined) closeSync(descriptor);
      const isLost = format?.isExpendable && (error as NodeJS.ErrnoException).code === 'ENOENT';
      throw isLost ? damaged(this.#origin, 'the file is missing') : explainSystemError(error, path);
    }
  }

  get hasChecksums(): boolean {
    return this.header.bodyBytes !== undefined;
  }

  /** Elements `start` to `end` of an array; all of it by default. */
  array<T extends ArrayType>(name: string, type: T, start = 0, end?: number): ArrayOf<T> {
    const { length } = locateArray(this.header, name, type, this.#origin);
    return this.readInto(name, new ARRAY_TYPES[type]((end ?? length) - start) as ArrayOf<T>, start);
  }

  /** Fills `target` with an array's elements from `start` on. */
  readInto<A extends TypedArray>(name: string, target: A, start = 0): A {
    const { offset, length } = locateArray(this.header, name, typeOf(target), this.#origin);
    if (start + target.length > length) throw new RangeError(`read past the end of array ${name}`);
    const [bytes, from] = [bytesOf(target), offset + start * target.BYTES_PER_ELEMENT];
    if (!this.hasChecksums) {
      this.#read(bytes, this.#bodyStart + from);
      return checkNumbers(name, target, this.#origin);
    }
    for (let done = 0; done < bytes.length; ) {
      const piece = this.#readChecked(from + done, from + bytes.length);
      bytes.set(piece, done);
      done += piece.length;
    }
    return target;
  }

  /** Reads and checks every array, and yields the bytes of each step. */
  *verify(): Generator<number> {
    for (const [name, { type, length }] of Object.entries(this.header.arrays)) {
      const part = new ARRAY_TYPES[type](Math.min(length, WINDOW_BYTES));
      for (let start = 0; start < length; start += part.length)
        yield this.readInto(name, part.subarray(0, length - start), start).byteLength;
    }
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  /** The body from `start`, as far towards `end` as one window goes. It is valid until the next checksum. */
  #readChecked(start: number, end: number): Uint8Array {
    const { bodyBytes = 0 } = this.header;
    const first = Math.floor(start / BLOCK_BYTES);
    const from = first * BLOCK_BYTES;
    const length = Math.min(from + WINDOW_BYTES, blocksIn(end) * BLOCK_BYTES, bodyBytes) - from;
    const { bytes, checksums } = sumWindow(length, first, (window) =>
      this.#read(window, this.#bodyStart + from),
    );
    checkChecksums(checksums, this.#storedChecksums(first, checksums.length), this.#origin);
    return bytes.subarray(start - from, end - from);
  }

  #storedChecksums(first: number, count: number): Uint32Array {
    const { bodyBytes = 0 } = this.header;
    const start = first - (first % PAGE_BLOCKS);
    let page = this.#pages.get(start);
    if (!page) {
      // A window that begins in a page may reach past its end.
      page = new Uint32Array(Math.min(PAGE_BLOCKS + blocksIn(WINDOW_BYTES), blocksIn(bodyBytes) - start));
      this.#read(bytesOf(page), this.#bodyStart + bodyBytes + start * CHECKSUM_BYTES);
      this.#pages.set(start, page);
    }
    return page.subarray(first - start, first - start + count);
  }

  #read(target: Uint8Array, position: number): Uint8Array {
    for (let done = 0; done < target.length; ) {
      const piece = target.subarray(done, done + TRANSFER_BYTES);
      const count = readSync(this.#descriptor, piece, 0, piece.length, position + done);
      if (count === 0) throw fileError(this.path, 'the file shrank while it was read. Try again.');
      done += count;
    }
    return target;
  }
}

/** Opens a container for as long as `use` runs. */
export function readContainer<Meta, Result>(
  path: string,
  format: ContainerFormat | undefined,
  use: (file: ContainerFile<Meta>) => Result,
): Result {
  const file = new ContainerFile<Meta>(path, format);
  try {
    return use(file);
  } finally {
    file.close();
  }
}

export const readHeader = <Meta>(path: string, format?: ContainerFormat): ContainerHeader<Meta> =>
  readContainer(path, format, ({ header }: ContainerFile<Meta>) => header);

/** The kind of the container at `path`; nothing for any other file, and for a pipe, which a look would spoil. */
export function containerKind(path: string): string | undefined {
  if (!existsSync(path) || !statSync(path).isFile()) return undefined;
  const preamble = new Uint8Array(PREAMBLE_BYTES);
  const descriptor = openSync(path, 'r');
  readSync(descriptor, preamble);
  closeSync(descriptor);
  return hasContainerSignature(preamble) ? readHeader(path).kind : undefined;
}
