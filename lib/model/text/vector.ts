/** Of a sparsevec, such as `{1:1.5}/3`. */
export const sparseDimensions = (text: string): number => Number(text.slice(text.indexOf('/') + 1));

/** The numbers in a vector, halfvec or sparsevec, with a sparsevec's zeros written out. */
export function vectorElements(text: string): string[] {
  if (text.startsWith('[')) return text.slice(1, -1).split(',');
  const elements: string[] = Array(sparseDimensions(text)).fill('0');
  for (const [, index, number = '0'] of text.matchAll(/(\d+):([^,}]+)/g)) elements[Number(index) - 1] = number;
  return elements;
}
