// Matrices are 32-bit floats, row by row, with a multiple of 8 columns. Strides and widths count bytes.
// No result depends on how a caller divides rows among calls, which keeps training the same on any threads.
export { activate, activationGradient, dropOut } from './activation';
export { marginals, softmax, viterbi } from './lattice';
export { addTransposedProduct, multiply } from './multiply';
export { adagrad, adam, perturb } from './optimiser';
export { recur, recurBackward } from './recurrent';
export { multiplyRounded } from './rounded';
export { clear, gather, gatherBytes, scatter } from './rows';
