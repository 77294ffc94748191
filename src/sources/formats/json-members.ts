/** Where the string that opens at `start` ends. */
function endOfString(json: string, start: number): number {
  let at = start + 1;
  while (json[at] !== '"') at += json[at] === '\\' ? 2 : 1;
  return at;
}

/** The members of a valid JSON object, each value as it is written: `JSON.parse` would round a long number. */
export function membersOf(json: string): Map<string, string> {
  const members = new Map<string, string>();
  let [depth, start, key] = [0, 1, ''];
  for (let at = 0; at < json.length; at++) {
    const mark = json[at];
    if (mark === '"') at = endOfString(json, at);
    else if (depth === 1 && ':,}'.includes(mark)) {
      const part = json.slice(start, at).trim();
      if (mark === ':') key = JSON.parse(part);
      else if (part) members.set(key, part);
      start = at + 1;
    } else if (mark === '{' || mark === '[') depth++;
    else if (mark === '}' || mark === ']') depth--;
  }
  return members;
}
