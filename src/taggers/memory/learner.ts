// Memory-based tagging in tiers, after Radziszewski and Śniatowski (2011).
import { randomStream } from '../../kernels/random.ts';
import { readerOf } from '../arrays.ts';
import { templatesAt, usable } from '../candidates/columns.ts';
import { Drill } from '../candidates/drill.ts';
import { tierLearner } from '../candidates/tier-learner.ts';
import type { Learner, Lesson } from '../training/learner.ts';
import { indexInstances } from './indexing.ts';
import { encode, Instances } from './instances.ts';
import { MEMORY, type MemorySettings } from './settings.ts';
import { weighFeatures } from './weighting.ts';

export function createMemoryLearner(lesson: Lesson): Learner {
  const drill = new Drill(lesson);
  const settings: MemorySettings = { ...MEMORY, ...usable(MEMORY, drill.tiers) };
  const record = { method: 'memory', tags: lesson.examples.tags, settings };
  return tierLearner(drill, record, async ({ sheet, place, open, gold, pause }) => {
    const templates = templatesAt(settings, place).map((template) => sheet.distances(template));
    const features = templates.length;
    const codes = new Uint8Array(open.length * features);
    // As in tagging, the tokens to the left are decided and those to the right are not.
    for (const [instance, row] of open.entries()) {
      encode(codes, instance * features, sheet, templates, row);
      sheet.narrow(row, gold[row]);
    }
    const arrays = indexInstances(
      codes,
      Uint16Array.from(open, (row) => gold[row]),
      features,
    );
    const array = readerOf(arrays);
    const instances = new Instances(array, features, settings);
    return {
      ...arrays,
      ...(await weighFeatures(instances, array('codes', 'u8'), randomStream(lesson.seed, place), pause)),
    };
  });
}
