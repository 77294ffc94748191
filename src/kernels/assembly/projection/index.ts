export { addTo, copyRows, gram, scaleRows } from './dense';
export { addScaled, normalizeRows } from './rows';
export { projectOnSigns } from './signs';
export { gather, scatter } from './sparse';
export { weighRow } from './weights';
