const INFERRED = new Map([
  ['atomic', 'tags without parts'],
  ['features', 'parts of speech with features'],
]);

/** A tagset's stored name, as a report words it. */
export const describeTagset = (name: string): string => INFERRED.get(name) ?? name;
