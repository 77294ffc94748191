// The layout of every file that halvec stores: a signature, the header's length (32 bits, little-endian),
// a JSON header, a body of typed arrays, each aligned so that it can be used where it lies, and a checksum for
// each block of the body, so that a reader checks what it uses and no more. A block's number seeds its checksum, so
// blocks cannot trade places.

import {
  ALIGNMENT,
  ARRAY_TYPES,
  type ArrayOf,
  type ArrayType,
  areFinite,
  padded,
  type TypedArray,
} from '../base/arrays.ts';
import { fileError } from '../base/errors.ts';
import type { Arrays } from '../base/named-arrays.ts';
import { blockChecksums, blocksIn, checksumOf } from '../kernels/checksum.ts';

/** A kind of stored file, and the newest version of it that this release knows. */
export interface ContainerFormat {
  kind: string;
  version: number;
  /** What to do about a damaged one, if it is not to copy it again or make it anew. */
  remedy?: string;
  /** Its floats are finite. One that is not is neither written, nor read from a file without checksums. */
  isFinite?: true;
  /** The arrays that are never all zeros. In a file without checksums, that shows a tail that was never written. */
  neverZeros?: RegExp;
  /** It is not flushed to the disk, because whoever finds it lost or damaged makes it again. */
  isExpendable?: true;
}

export interface ArrayShape {
  type: ArrayType;
  length: number;
}

export interface ContainerHeader<Meta> extends Pick<ContainerFormat, 'kind' | 'version'> {
  meta: Meta;
  /** Offsets count bytes from the end of the padded header, where the body begins. */
  arrays: Record<string, ArrayShape & { offset: number }>;
  /** The body's checksums lie after it. Absent in the files of 0.2.0 and earlier, which have none. */
  bodyBytes?: number;
}

/** A stored file as messages name it, and the format that it should have. */
export interface Origin {
  name: string;
  format?: ContainerFormat;
}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const SIGNATURE = [0x89, ...encoder.encode('halvec\n')];
export const PREAMBLE_BYTES = SIGNATURE.length + 4;
export const CHECKSUM_BYTES = 4;

/** The header opens with the checksum of its own rest. */
const sealOf = (checksum: number): string => `{"checksum":"${checksum.toString(16).padStart(8, '0')}",`;
const SEAL_END = PREAMBLE_BYTES + sealOf(0).length;
const UNSEALED_OPENING = '{"kind":';

const byteLength = ({ type, length }: ArrayShape): number => length * ARRAY_TYPES[type].BYTES_PER_ELEMENT;

export function hasContainerSignature(bytes: Uint8Array): boolean {
  return SIGNATURE.every((byte, index) => bytes[index] === byte);
}

/** Whether a file that begins so is a container with checksums. No slight damage makes one look like an old one. */
export const hasChecksums = (head: Uint8Array): boolean =>
  hasContainerSignature(head) &&
  !decoder.decode(head.subarray(PREAMBLE_BYTES, SEAL_END)).startsWith(UNSEALED_OPENING);

export function encodeHeader(
  { kind, version }: ContainerFormat,
  meta: unknown,
  shapes: Record<string, ArrayShape>,
  minLength = 0,
): Uint8Array {
  const arrays: ContainerHeader<unknown>['arrays'] = {};
  let offset = 0;
  for (const [name, shape] of Object.entries(shapes)) {
    arrays[name] = { type: shape.type, length: shape.length, offset };
    offset += padded(byteLength(shape));
  }
  const fields = encoder.encode(JSON.stringify({ kind, version, meta, arrays, bodyBytes: offset }).slice(1));
  const bytes = new Uint8Array(padded(Math.max(minLength, SEAL_END + fields.length))).fill(0x20);
  bytes.set(SIGNATURE);
  new DataView(bytes.buffer).setUint32(SIGNATURE.length, bytes.length, true);
  bytes.set(fields, SEAL_END);
  bytes.set(encoder.encode(sealOf(checksumOf(bytes.subarray(SEAL_END)))), PREAMBLE_BYTES);
  return bytes;
}

export function damaged({ name, format }: Origin, problem = 'the file is cut short or damaged'): Error {
  return fileError(name, `${problem}. ${format?.remedy ?? 'Copy it again, or make it anew.'}`);
}

export const failedChecksum = (origin: Origin): Error =>
  damaged(origin, 'the file is damaged: it does not match its checksum');

/** Where the body begins, given the first bytes of a file of `size` bytes. */
export function headerLength(preamble: Uint8Array, size: number, origin: Origin): number {
  if (!hasContainerSignature(preamble)) {
    // A file that halvec finds by itself was not named by mistake.
    if (origin.format?.remedy) throw damaged(origin);
    throw fileError(origin.name, 'this is not a file that halvec wrote. Check the path.');
  }
  if (size < PREAMBLE_BYTES) throw damaged(origin);
  const length = new DataView(preamble.buffer, preamble.byteOffset).getUint32(SIGNATURE.length, true);
  if (length > size) throw damaged(origin);
  return length;
}

function liesWithin(array: ArrayShape & { offset: number }, start: number, size: number): boolean {
  const { offset, length } = array;
  const isPlaced =
    Object.hasOwn(ARRAY_TYPES, array.type) && offset >= 0 && (start + offset) % ALIGNMENT === 0;
  return isPlaced && Number.isInteger(length) && length >= 0 && start + offset + byteLength(array) <= size;
}

/** Parses a whole header, and checks it against its checksum, the file's `size` and the format wanted, if any. */
export function decodeHeader<Meta>(bytes: Uint8Array, size: number, origin: Origin): ContainerHeader<Meta> {
  let header: ContainerHeader<Meta>;
  let isWhole: boolean;
  try {
    header = JSON.parse(decoder.decode(bytes.subarray(PREAMBLE_BYTES)));
    const { arrays, bodyBytes = 0 } = header;
    isWhole =
      Object.values(arrays).every((array) => liesWithin(array, bytes.length, size)) &&
      bytes.length + bodyBytes + CHECKSUM_BYTES * blocksIn(bodyBytes) <= size;
  } catch {
    throw damaged(origin);
  }
  // A later release may check its files in another way, so its version is believed unchecked.
  if (header.kind === origin.format?.kind) checkFormat(header, origin.format, origin.name);
  const seal = decoder.decode(bytes.subarray(PREAMBLE_BYTES, SEAL_END));
  if (hasChecksums(bytes) && seal !== sealOf(checksumOf(bytes.subarray(SEAL_END))))
    throw failedChecksum(origin);
  if (origin.format) checkFormat(header, origin.format, origin.name);
  if (!isWhole) throw damaged(origin);
  return header;
}

export function checkFormat(found: ContainerFormat, wanted: ContainerFormat, name: string): void {
  if (found.kind !== wanted.kind) {
    throw fileError(name, `wanted a ${wanted.kind} file, found a ${found.kind} file.`);
  }
  if (found.version > wanted.version) {
    const versions = `version ${found.version}, and this halvec reads up to ${wanted.version}`;
    throw fileError(name, `the ${found.kind} format is ${versions}. Upgrade halvec.`);
  }
}

export function checkChecksums(found: Uint32Array, stored: Uint32Array, origin: Origin): void {
  for (let block = 0; block < found.length; block++)
    if (found[block] !== stored[block]) throw failedChecksum(origin);
}

/** All that can be checked in an array from a file without checksums. */
export function checkNumbers<A extends TypedArray>(name: string, array: A, origin: Origin): A {
  if (array.length > 0 && origin.format?.neverZeros?.test(name) && !array.some(Boolean))
    throw damaged(origin, 'the file is damaged: part of it is all zeros');
  if (!origin.format?.isFinite || areFinite(array)) return array;
  throw damaged(origin, 'the file is damaged: it holds numbers that are not finite');
}

/** A container in memory or on disk. */
export interface Container<Meta> {
  readonly header: ContainerHeader<Meta>;
  array<T extends ArrayType>(name: string, type: T): ArrayOf<T>;
}

/** The arrays whose names start with `prefix`, by the rest of their names. */
export const arraysIn = (container: Container<unknown>, prefix = ''): Arrays =>
  Object.fromEntries(
    Object.entries(container.header.arrays)
      .filter(([name]) => name.startsWith(prefix))
      .map(([name, { type }]) => [name.slice(prefix.length), container.array(name, type)]),
  );

export function locateArray(
  header: ContainerHeader<unknown>,
  array: string,
  type: ArrayType,
  origin: Origin,
) {
  const place = header.arrays[array];
  if (place?.type !== type) throw damaged(origin);
  return place;
}

/**
 * Opens a container held in memory, and checks all of it. Its arrays are views, so nothing is copied unless `bytes`
 * is unaligned.
 */
export function decodeContainer<Meta>(
  bytes: Uint8Array,
  name: string,
  format?: ContainerFormat,
): Container<Meta> {
  const origin = { name, format };
  const start = headerLength(bytes, bytes.length, origin);
  const header = decodeHeader<Meta>(bytes.subarray(0, start), bytes.length, origin);
  const { buffer, byteOffset } = bytes.byteOffset % 8 === 0 ? bytes : new Uint8Array(bytes);
  const view = <T extends ArrayType>(type: T, offset: number, length: number) =>
    new ARRAY_TYPES[type](buffer as ArrayBuffer, byteOffset + start + offset, length) as ArrayOf<T>;
  const { arrays, bodyBytes } = header;
  if (bodyBytes === undefined) {
    for (const [array, { type, offset, length }] of Object.entries(arrays))
      checkNumbers(array, view(type, offset, length), origin);
  } else
    checkChecksums(
      blockChecksums(view('u8', 0, bodyBytes)),
      view('u32', bodyBytes, blocksIn(bodyBytes)),
      origin,
    );
  return {
    header,
    array(array, type) {
      const { offset, length } = locateArray(header, array, type, origin);
      return view(type, offset, length);
    },
  };
}
