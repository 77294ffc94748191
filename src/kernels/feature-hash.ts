// Stored models hold these hashes, so the functions never change.

export function mix(hash: number, value: number): number {
  const bits = Math.imul(hash ^ value, 0x9e3779b1);
  return Math.imul(bits ^ (bits >>> 15), 0x85ebca6b) ^ (bits >>> 19);
}

export function hashText(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return mix(hash, text.length);
}
