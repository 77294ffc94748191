// Decodes one bzip2 block in three stages, each over the whole block. See ../../bzip2.ts for the buffers.
export { checksum, expandRuns } from './runs';
export { decodeSymbols } from './symbols';
export { unsort } from './unsort';
