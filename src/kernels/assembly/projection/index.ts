export { addTo, copyRows, gram } from './dense';
export { projectOnSigns } from './signs';
export { gather, scatter } from './sparse';
export { weighRow } from './weights';
