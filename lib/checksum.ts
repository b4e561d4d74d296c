import { hash32 } from '../hash';

/** Seven characters that change with any one character of the text. */
export function checksum(text: string): string {
  return hash32(text).toString(36).padStart(7, '0');
}
