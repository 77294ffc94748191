// Transformation-based learning (Brill, 1995), with a pass for each tier (after Acedański, 2010).
import { templatesAt, usable } from '../../features/table/columns.ts';
import { MAX_DOUBT } from '../../features/table/token-table.ts';
import { CandidateCorpus } from '../../training/candidate-corpus.ts';
import type { Learner, TrainingSetup } from '../../training/learner.ts';
import { type TierExamples, tierLearner } from '../../training/tier-learner.ts';
import { BRILL, type BrillSettings } from './method.ts';
import { Pass, packRules, type Rule } from './pass.ts';
import { Scoreboard } from './scoreboard.ts';
import { outcomeOf } from './tagger.ts';
import { ruleWording, storeRules } from './wording.ts';

const RULES_BETWEEN_PAUSES = 32;
/** A rule was chosen for being right on these tokens, so its record starts with some tosses of a coin. */
const TOSSES = 6;

/** Takes the best rule again and again, until none gains `threshold` tokens. */
export async function learnRules(
  { tier, gold, pause }: TierExamples,
  pass: Pass,
  templates: string[],
  threshold: number,
) {
  const board = new Scoreboard(pass, templates, gold, tier.values.length, threshold);
  const rules: (Rule & { gain: number })[] = [];
  for (let best = board.best(); best; best = board.best()) {
    const { rule, slot } = best;
    const rows = pass.matches(rule);
    const gain = rows.reduce(
      (sum, row) => sum + Number(gold[row] === rule.to) - Number(gold[row] === pass.values[row]),
      0,
    );
    if (gain < threshold) {
      board.strikeOff(slot);
      continue;
    }
    for (const row of rows) board.change(row, rule.to, rules.length);
    if (rules.push({ ...rule, gain }) % RULES_BETWEEN_PAUSES === 0) await pause();
  }
  return rules;
}

/** How often each outcome was right in the end. */
function precisions({ table, open, gold }: TierExamples, pass: Pass, rules: number): Float32Array {
  const odds = table.column('odds');
  const totals = new Float32Array(MAX_DOUBT + 1 + rules).fill(TOSSES);
  const right = totals.map((total) => total / 2);
  for (const row of open) {
    const outcome = outcomeOf(pass.lastRules[row], odds[row]);
    totals[outcome]++;
    if (pass.values[row] === gold[row]) right[outcome]++;
  }
  return right.map((count, outcome) => count / totals[outcome]);
}

export function createBrillLearner(setup: TrainingSetup): Learner {
  const corpus = new CandidateCorpus(setup);
  const settings: BrillSettings = { ...BRILL, ...usable(BRILL, corpus.tiers) };
  const word = ruleWording(corpus);
  return tierLearner(corpus, settings, async (part) => {
    const { table, tier, place, open } = part;
    const templates = templatesAt(settings, place);
    const pass = new Pass(table, tier, templates);
    pass.start(open);
    const rules = await learnRules(part, pass, templates, settings.threshold);
    const arrays = {
      rules: packRules(rules),
      precisions: precisions(part, pass, rules.length),
      wording: storeRules(rules.map((rule) => word(rule, templates[rule.template], tier))),
    };
    for (const row of open) table.narrow(row, pass.values[row]);
    return arrays;
  });
}
