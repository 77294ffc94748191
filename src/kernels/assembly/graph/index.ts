export { insert } from './insert';
export { bind, encode, walk } from './walk';
