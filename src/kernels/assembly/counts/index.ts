export { addOccurrences, listPositions, touchWindows } from './occurrences';
export { addRow, bindAccumulator, joinSides, takeRow, unpackRow } from './rows';
