export { fillTables, setLane, sweep } from './gaps';
export { bind, keepNearest, listPairs, scoreNearest, scorePairs } from './sift';
export { sketch, untile } from './sketches';
