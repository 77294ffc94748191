export { addOccurrences, listPositions, touchWindows } from './occurrences';
export { addRow, bindAccumulator, takeRow, unpackRow } from './rows';
