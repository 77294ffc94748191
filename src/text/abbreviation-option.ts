// Apart from the rules, so that threads which only tokenise need not load the schemas.
import { list, written } from '../base/options.ts';
import { abbreviationsIn } from './abbreviations.ts';

export const ABBREVIATION_LIST = list(written('abbreviation', 'such as "fls." or "p. ex."', abbreviationsIn));
