import type { Sheet } from './sheet.ts';

const NONE = -1;

/** Fills the columns that look beyond the window, going by each token's likeliest tag. */
export function link(sheet: Sheet): void {
  const { edge, verbal, roles } = sheet.tiers;
  const [tags, keys, stems] = [sheet.column('tag'), sheet.column('key'), sheet.column('stem')];
  if (verbal) {
    const leads = sheet.column('leftVerbLead');
    for (const side of ['leftVerb', 'rightVerb'] as const) {
      const [verbs, verbTags] = [sheet.column(side), sheet.column(`${side}Tag`)];
      const step = side === 'leftVerb' ? 1 : -1;
      let verb = NONE;
      for (let row = step > 0 ? 0 : sheet.rows - 1; row >= 0 && row < sheet.rows; row += step) {
        if (tags[row] === edge) verb = NONE;
        verbs[row] = verb === NONE ? NONE : stems[verb];
        verbTags[row] = verb === NONE ? edge : tags[verb];
        if (step > 0) leads[row] = verb === NONE ? NONE : keys[verb - 1];
        if (verbal.ofTag[tags[row]] !== 0) verb = row;
      }
    }
  }
  if (roles.gender) {
    const governors = sheet.column('governor');
    const { ofTag } = roles.gender;
    for (let row = 0, governor = NONE; row < sheet.rows; row++) {
      governors[row] = governor;
      if (ofTag[tags[row]] === 0 || verbal?.ofTag[tags[row]]) governor = stems[row];
    }
  }
}
