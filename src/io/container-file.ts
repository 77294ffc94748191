import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { writeAtomically } from './atomic.ts';
import {
  ARRAY_TYPES,
  type ArrayOf,
  type ArrayShape,
  type ArrayType,
  byteLength,
  bytesOf,
  type Container,
  type ContainerFormat,
  type ContainerHeader,
  decodeHeader,
  encodeHeader,
  headerLength,
  locateArray,
  PREAMBLE_BYTES,
  padded,
  type TypedArray,
  typeOf,
} from './container.ts';
import { explainSystemError, inputError } from './errors.ts';

/** An array that arrives in parts, so that it never has to fit in memory. */
export interface StreamedArray extends ArrayShape {
  parts: Iterable<TypedArray> | AsyncIterable<TypedArray>;
}

/** The system reads and writes less than 2 GiB a call. */
const TRANSFER_BYTES = 2 ** 30;

export async function writeContainer(
  path: string,
  format: ContainerFormat,
  meta: unknown,
  arrays: Record<string, TypedArray | StreamedArray>,
): Promise<void> {
  const streams: Record<string, StreamedArray> = {};
  for (const [name, array] of Object.entries(arrays)) {
    streams[name] = 'parts' in array ? array : { type: typeOf(array), length: array.length, parts: [array] };
  }
  async function* pieces(): AsyncIterable<Uint8Array> {
    yield encodeHeader(format, meta, streams);
    for (const [name, stream] of Object.entries(streams)) {
      let written = 0;
      for await (const part of stream.parts) {
        written += part.byteLength;
        yield bytesOf(part);
      }
      if (written !== byteLength(stream)) throw new RangeError(`array ${name} is not of its stated length`);
      yield new Uint8Array(padded(written) - written);
    }
  }
  await writeAtomically(path, (temporaryPath) => writeFile(temporaryPath, pieces()));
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
      descriptor = openSync(path, 'r');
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
