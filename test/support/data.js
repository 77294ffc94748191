import { join } from 'node:path';

/** Tests of real data use `describe.skipIf(!hasData)`, so that they skip visibly where it is absent. */
export const hasData = Boolean(process.env.HALVEC_DATA);

export const dataPath = (path) => join(process.env.HALVEC_DATA ?? '', path);
