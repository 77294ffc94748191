import { formsOf, type Sentence } from '../../../annotated/sentence.ts';
import { fileError } from '../../../base/errors.ts';
import type { Model } from '../../model/model.ts';
import { holdOut } from '../../training/held-out.ts';
import { countTokens } from '../../training/prepared-corpus.ts';
import { unitedTags } from './assemble.ts';
import { numberTags, opinionOf } from './ballots.ts';
import type { Evidence } from './fitting.ts';

export interface Member extends Model {
  name: string;
}

/** In so many tokens of fresh text, some form is new to any model. */
const TELLING_TOKENS = 1000;
/** Where the rest of a corpus would lead one to expect this many new forms, a stretch with none is not chance. */
const TELLING_ABSENCES = 30;

/** The longest run of sentences in which a member knows every form, and the forms that it lacks, in tokens. */
function familiarity({ isKnown }: Member, sentences: Sentence[]): { stretch: number; unknown: number } {
  let [stretch, run, unknown] = [0, 0, 0];
  for (const { tokens } of sentences) {
    const lacking = tokens.filter(({ form }) => !isKnown(form)).length;
    unknown += lacking;
    run = lacking > 0 ? 0 : run + tokens.length;
    stretch = Math.max(stretch, run);
  }
  return { stretch, unknown };
}

/**
 * Whether a member learned from this corpus. It is refused unless the part that it held out can be found, and
 * so is a corpus that has training text beside fresh text.
 */
function hasLearned(member: Member, sentences: Sentence[], corpus: string): boolean {
  const { name } = member;
  const { training } = member.meta;
  const tokens = countTokens(sentences);
  const { stretch, unknown } = familiarity(member, sentences);
  if (stretch < Math.min(TELLING_TOKENS, training.tokens)) return false;
  if (stretch * unknown < TELLING_ABSENCES * (tokens - stretch)) return false;
  const isWhole = unknown === 0 && training.sentences === sentences.length && training.tokens === tokens;
  if (isWhole && training.heldOut?.tokens === countTokens(holdOut(sentences).heldOut)) return true;
  const whole = training.heldOut ? ', or its whole training corpus in the same order' : '';
  const problem = `${name} was trained on these sentences or some of them, so they cannot show how far to trust it`;
  throw fileError(corpus, `${problem}. Give other sentences${whole}.`);
}

/** Has the members tag a corpus that is new to them, or the part of their own that training held out. */
export function examine(members: Member[], corpus: Sentence[], name: string): Evidence {
  const learners = members.filter((member) => hasLearned(member, corpus, name));
  const sentences = learners.length > 0 ? holdOut(corpus).heldOut : corpus;
  const tags = unitedTags(members.map(({ meta }) => meta));
  const numbers = numberTags(tags);
  const forms = sentences.map(formsOf);
  const gold = sentences.flatMap(({ tokens }) => tokens);
  const answers = Int32Array.from(gold, ({ tag }) => numbers.get(tag) ?? -1);
  if (2 * answers.filter((answer) => answer < 0).length > answers.length)
    throw fileError(name, "most of its tags are not the models'. Give a corpus in their tagset.");
  const opinions = members.map((member) => opinionOf(member.tag(forms), numbers));
  return { tags, parts: [{ forms, opinions, answers }] };
}
