export { addProduct, copyRows, gram, scaleRows } from './dense';
export { addDoubles, dotDoubles, rotateDoubles } from './doubles';
export { addScaled, normalizeRows } from './rows';
export { projectOnSigns } from './signs';
export { gather, scatter } from './sparse';
export { weighRow } from './weights';
