/** FNV-1a, which changes with any one character. It finds accidents, not forgery. Stored links and probes depend on it. */
export function hash32(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

/** The same in seven characters. */
export function checksum(text: string): string {
  return hash32(text).toString(36).padStart(7, '0');
}
