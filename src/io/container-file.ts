import { closeSync, existsSync, fstatSync, openSync, readSync, statSync, writeSync } from 'node:fs';
import {
  ARRAY_TYPES,
  type ArrayOf,
  type ArrayType,
  bytesOf,
  padded,
  type TypedArray,
  typeOf,
} from '../base/arrays.ts';
import { explainSystemError, inputError } from '../base/errors.ts';
import { writeAtomically } from './atomic.ts';
import { permitted } from './confinement.ts';
import {
  type ArrayShape,
  type Container,
  type ContainerFormat,
  type ContainerHeader,
  decodeHeader,
  encodeHeader,
  hasContainerSignature,
  headerLength,
  locateArray,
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

/** Writes the arrays in order, so one that a stream fills in passing may follow that stream. */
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
  await writeAtomically(path, async (temporaryPath) => {
    const descriptor = openSync(temporaryPath, 'w');
    try {
      let end = headerBytes;
      for (const [name, stream] of streams) {
        let length = 0;
        for await (const part of stream.parts) {
          writeAt(descriptor, bytesOf(part), end);
          end += part.byteLength;
          length += part.byteLength / ARRAY_TYPES[stream.type].BYTES_PER_ELEMENT;
        }
        if (length !== (stream.length ?? length))
          throw new RangeError(`array ${name} is not of its stated length`);
        shapes[name].length = length;
        writeAt(descriptor, new Uint8Array(padded(end) - end), end);
        end = padded(end);
      }
      writeAt(descriptor, encodeHeader(format, meta, shapes, headerBytes), 0);
    } finally {
      closeSync(descriptor);
    }
  });
}

/** A container on disk. Only its header is read until arrays, or parts of them, are asked for. */
export class ContainerFile<Meta> implements Container<Meta> {
  readonly header: ContainerHeader<Meta>;
  readonly #descriptor: number;
  readonly #arraysStart: number;

  constructor(
    readonly path: string,
    format?: ContainerFormat,
  ) {
    let descriptor: number | undefined;
    try {
      descriptor = openSync(permitted(path), 'r');
      this.#descriptor = descriptor;
      const { size } = fstatSync(descriptor);
      const preamble = this.#read(new Uint8Array(Math.min(size, PREAMBLE_BYTES)), 0);
      this.#arraysStart = headerLength(preamble, size, path);
      this.header = decodeHeader(this.#read(new Uint8Array(this.#arraysStart), 0), size, path, format);
    } catch (error) {
      if (descriptor !== undefined) closeSync(descriptor);
      throw explainSystemError(error, path);
    }
  }

  /** Elements `start` to `end` of an array; all of it by default. */
  array<T extends ArrayType>(name: string, type: T, start = 0, end?: number): ArrayOf<T> {
    const { length } = locateArray(this.header, name, type, this.path);
    return this.readInto(name, new ARRAY_TYPES[type]((end ?? length) - start) as ArrayOf<T>, start);
  }

  /** Fills `target` with an array's elements from `start` on. */
  readInto<A extends TypedArray>(name: string, target: A, start = 0): A {
    const { offset, length } = locateArray(this.header, name, typeOf(target), this.path);
    if (start + target.length > length) throw new RangeError(`read past the end of array ${name}`);
    this.#read(bytesOf(target), this.#arraysStart + offset + start * target.BYTES_PER_ELEMENT);
    return target;
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #read(target: Uint8Array, position: number): Uint8Array {
    for (let done = 0; done < target.length; ) {
      const piece = target.subarray(done, done + TRANSFER_BYTES);
      const count = readSync(this.#descriptor, piece, 0, piece.length, position + done);
      if (count === 0)
        throw inputError(this.path, undefined, 'the file shrank while it was read. Try again.');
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

/** The kind of the container at `path`; nothing for any other file, and for a pipe, which a look would spoil. */
export function containerKind(path: string): string | undefined {
  if (!existsSync(path) || !statSync(path).isFile()) return undefined;
  const preamble = new Uint8Array(PREAMBLE_BYTES);
  const descriptor = openSync(path, 'r');
  readSync(descriptor, preamble);
  closeSync(descriptor);
  return hasContainerSignature(preamble)
    ? readContainer(path, undefined, ({ header }) => header.kind)
    : undefined;
}
