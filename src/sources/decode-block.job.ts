import { decodeBlock } from '../io/compression/bzip2-block.ts';
import { defineJob } from '../jobs/job.ts';

export default defineJob('sources/decode-block', decodeBlock, (bytes) => (bytes ? [bytes.buffer] : []));
