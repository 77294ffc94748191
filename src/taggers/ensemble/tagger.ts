import { readerUnder } from '../arrays.ts';
import { Analyser } from '../morphology/analyser.ts';
import type { StoredTagger, Tagger } from '../tagger.ts';
import { numberTags, opinionOf, taggingsOf } from './ballots.ts';
import { disputeFinder } from './disputes.ts';
import { select } from './selector.ts';
import { type EnsembleSettings, memberPrefix } from './settings.ts';
import { voteOn } from './voting.ts';

export function openEnsemble(
  { settings, tags, analyser, array }: StoredTagger<EnsembleSettings>,
  open: (member: StoredTagger) => Tagger,
): Tagger {
  const analysers = [analyser];
  const members = settings.members.map((member, place) => {
    const read = readerUnder(memberPrefix(place), array);
    analysers[member.analyser] ??= new Analyser(readerUnder('morphology', read));
    return open({ ...member, analyser: analysers[member.analyser], array: readerUnder('tagger', read) });
  });
  const numbers = numberTags(tags);
  const selector = settings.strategy === 'stacked' && array('selector', 'f32');
  const findDisputes = disputeFinder(tags);
  return {
    tag(forms) {
      const opinions = members.map((member) => opinionOf(member.tag(forms), numbers));
      const outcome = voteOn(opinions, settings.weights);
      if (selector) select(selector, findDisputes({ forms, opinions }), outcome);
      return taggingsOf(outcome, forms, tags);
    },
  };
}
