import { readerUnder } from '../../../base/named-arrays.ts';
import { SparseLinearModel } from '../../../kernels/sparse-linear.ts';
import { Analyser } from '../../../morphology/analyser.ts';
import type { StoredTagger, Tagger } from '../../tagger.ts';
import { numberTags, opinionOf, taggingsOf } from './ballots.ts';
import { disputeFinder } from './disputes.ts';
import { type EnsembleSettings, memberPrefix } from './method.ts';
import { select } from './selector.ts';
import { voteOn } from './voting.ts';

export async function openEnsemble(
  { settings, tags, analyser, array }: StoredTagger<EnsembleSettings>,
  open: (member: StoredTagger) => Promise<Tagger>,
): Promise<Tagger> {
  const analysers = [analyser];
  const opening = settings.members.map((member, place) => {
    const read = readerUnder(memberPrefix(place), array);
    analysers[member.analyser] ??= new Analyser(readerUnder('morphology', read));
    return open({ ...member, analyser: analysers[member.analyser], array: readerUnder('tagger', read) });
  });
  const members = await Promise.all(opening);
  const numbers = numberTags(tags);
  const selector = settings.strategy === 'stacked' && new SparseLinearModel(array('selector', 'f32'));
  const findDisputes = disputeFinder(tags);
  return {
    knownWords: members.find(({ knownWords }) => knownWords)?.knownWords,
    tag(forms) {
      const opinions = members.map((member) => opinionOf(member.tag(forms), numbers));
      const outcome = voteOn(opinions, settings.weights);
      if (selector) select(selector, findDisputes({ forms, opinions }), outcome);
      return taggingsOf(outcome, forms, tags);
    },
  };
}
