/** Twelve hexadecimal digits that stand for a text. Saved reviews hold them, so the method must not change. */
export function digestOf(text: string): string {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    low = Math.imul(low ^ unit, 0x85ebca6b);
    low ^= low >>> 13;
    high = Math.imul(high ^ unit, 0x5bd1e995);
    high ^= high >>> 15;
  }
  return [low, high].map((half) => (half >>> 8).toString(16).padStart(6, '0')).join('');
}
