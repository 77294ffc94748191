import { BaseSequencer } from 'vitest/node';

/** Started last, one of these would leave the other cores idle. A fresh clone has no record of times to go by. */
const LONG = /test\/(?:docs\/examples|cluster\/cluster|server\/explorer|floors|reduce\/reduce)\.test/;

export class LongestFirst extends BaseSequencer {
  async sort(files) {
    const isLong = ({ moduleId }) => Number(LONG.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isLong(b) - isLong(a));
  }
}
