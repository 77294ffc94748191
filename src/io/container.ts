// The layout of every file that halvec stores: a signature, the header's length (32 bits, little-endian),
// a JSON header, then typed arrays, each aligned so that it can be used where it lies.
import { ALIGNMENT, ARRAY_TYPES, type ArrayOf, type ArrayType, padded } from '../base/arrays.ts';
import { inputError } from '../base/errors.ts';

/** A kind of stored file, and the newest version of it that this release knows. */
export interface ContainerFormat {
  kind: string;
  version: number;
}

export interface ArrayShape {
  type: ArrayType;
  length: number;
}

export interface ContainerHeader<Meta> extends ContainerFormat {
  meta: Meta;
  /** Offsets count bytes from the end of the padded header. */
  arrays: Record<string, ArrayShape & { offset: number }>;
}

const SIGNATURE = [0x89, ...new TextEncoder().encode('halvec\n')];
export const PREAMBLE_BYTES = SIGNATURE.length + 4;

const byteLength = ({ type, length }: ArrayShape): number => length * ARRAY_TYPES[type].BYTES_PER_ELEMENT;

export function hasContainerSignature(bytes: Uint8Array): boolean {
  return SIGNATURE.every((byte, index) => bytes[index] === byte);
}

export function encodeHeader(
  { kind, version }: ContainerFormat,
  meta: unknown,
  shapes: Record<string, ArrayShape>,
  minLength = 0,
): Uint8Array {
  const header: ContainerHeader<unknown> = { kind, version, meta, arrays: {} };
  let offset = 0;
  for (const [name, shape] of Object.entries(shapes)) {
    header.arrays[name] = { type: shape.type, length: shape.length, offset };
    offset += padded(byteLength(shape));
  }
  const json = new TextEncoder().encode(JSON.stringify(header));
  const bytes = new Uint8Array(padded(Math.max(minLength, PREAMBLE_BYTES + json.length))).fill(0x20);
  bytes.set(SIGNATURE);
  new DataView(bytes.buffer).setUint32(SIGNATURE.length, bytes.length, true);
  bytes.set(json, PREAMBLE_BYTES);
  return bytes;
}

const damaged = (name: string): Error =>
  inputError(name, undefined, 'the file is cut short or damaged. Copy it again, or make it anew.');

/** Where the arrays begin, given the first bytes of a file of `size` bytes. */
export function headerLength(preamble: Uint8Array, size: number, name: string): number {
  if (!hasContainerSignature(preamble)) {
    throw inputError(name, undefined, 'this is not a file that halvec wrote. Check the path.');
  }
  if (size < PREAMBLE_BYTES) throw damaged(name);
  const length = new DataView(preamble.buffer, preamble.byteOffset).getUint32(SIGNATURE.length, true);
  if (length > size) throw damaged(name);
  return length;
}

function liesWithin(array: ArrayShape & { offset: number }, start: number, size: number): boolean {
  const { offset, length } = array;
  const isPlaced =
    Object.hasOwn(ARRAY_TYPES, array.type) && offset >= 0 && (start + offset) % ALIGNMENT === 0;
  return isPlaced && Number.isInteger(length) && length >= 0 && start + offset + byteLength(array) <= size;
}

/** Parses a whole header, and checks it against the file's `size` and the `format` wanted, if any. */
export function decodeHeader<Meta>(
  bytes: Uint8Array,
  size: number,
  name: string,
  format?: ContainerFormat,
): ContainerHeader<Meta> {
  let header: ContainerHeader<Meta>;
  let isWhole: boolean;
  try {
    header = JSON.parse(new TextDecoder().decode(bytes.subarray(PREAMBLE_BYTES)));
    isWhole = Object.values(header.arrays).every((array) => liesWithin(array, bytes.length, size));
  } catch {
    throw damaged(name);
  }
  if (format) checkFormat(header, format, name);
  if (!isWhole) throw damaged(name);
  return header;
}

export function checkFormat(found: ContainerFormat, wanted: ContainerFormat, name: string): void {
  if (found.kind !== wanted.kind) {
    throw inputError(name, undefined, `wanted a ${wanted.kind} file, found a ${found.kind} file.`);
  }
  if (found.version > wanted.version) {
    const versions = `version ${found.version}, and this halvec reads up to ${wanted.version}`;
    throw inputError(name, undefined, `the ${found.kind} format is ${versions}. Upgrade halvec.`);
  }
}

/** A container in memory or on disk. */
export interface Container<Meta> {
  readonly header: ContainerHeader<Meta>;
  array<T extends ArrayType>(name: string, type: T): ArrayOf<T>;
}

export function locateArray(header: ContainerHeader<unknown>, array: string, type: ArrayType, name: string) {
  const place = header.arrays[array];
  if (place?.type !== type) throw damaged(name);
  return place;
}

/** Opens a container held in memory. Its arrays are views, so nothing is copied unless `bytes` is unaligned. */
export function decodeContainer<Meta>(
  bytes: Uint8Array,
  name: string,
  format?: ContainerFormat,
): Container<Meta> {
  const start = headerLength(bytes, bytes.length, name);
  const header = decodeHeader<Meta>(bytes.subarray(0, start), bytes.length, name, format);
  const { buffer, byteOffset } = bytes.byteOffset % 8 === 0 ? bytes : new Uint8Array(bytes);
  return {
    header,
    array<T extends ArrayType>(array: string, type: T) {
      const { offset, length } = locateArray(header, array, type, name);
      return new ARRAY_TYPES[type](buffer as ArrayBuffer, byteOffset + start + offset, length) as ArrayOf<T>;
    },
  };
}
