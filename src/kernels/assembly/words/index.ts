export { expand, packIds, renumber, spell, unpackIds } from './ids';
export { intern, wordCount } from './table';
