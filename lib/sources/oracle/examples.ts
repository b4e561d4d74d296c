import { cutSeconds } from '../../model/text/datetime';
import { largestDecimal } from '../../model/text/decimal';
import type { Example } from '../source';
import type { OracleType } from './types';

type Examples = Readonly<Record<string, string>>;

function moments({ name, scale = 0 }: OracleType): Examples {
  const zone = name.endsWith('ZONE') ? ' +01:00' : '';
  return {
    Everyday: `2024-03-05 14:07:09${zone}`,
    ...(scale > 0 && {
      [scale > 6 ? 'Nanoseconds' : 'A fraction']: cutSeconds('2024-03-05 14:07:09.123456789', scale) + zone,
    }),
    ...(zone && { 'A region': '2024-07-05 14:07:09 Europe/Paris' }),
    'Julian leap day': `1500-02-29 00:00:00${zone}`,
  };
}

function examplesFor(type: OracleType): Examples {
  const { name, size, scale } = type;
  if (/^(?:DATE|TIMESTAMP)/.test(name)) return moments(type);
  const first = size === 0 ? '0' : '1';
  if (name.endsWith('MONTH')) return { Everyday: `${first}-2`, Longest: `${'9'.repeat(size ?? 2) || '0'}-11` };
  if (name.startsWith('INTERVAL')) {
    return { Everyday: `${first} 04:05:06`, 'A fraction': '0 00:00:01.234567', Negative: `-${first} 02:00:00` };
  }
  if (/^BINARY_[FD]/.test(name)) {
    return { Everyday: '1.1', Half: '0.5', NaN: 'NaN', Huge: name === 'BINARY_FLOAT' ? '3e38' : '1e300' };
  }
  if (/^(?:NUMBER|DEC)/.test(name)) {
    if (size === undefined || scale === undefined)
      return { Everyday: '1234.5', '38 digits': '9'.repeat(38), Tiny: '1e-130' };
    return { Everyday: size - scale > 1 && scale >= 0 ? '42' : '0', Largest: largestDecimal(size, scale) };
  }
  if (/FLOAT|REAL|DOUBLE/.test(name)) return { Everyday: '1234.5' };
  if (name.includes('INT')) return { Everyday: '42' };
  if (/RAW|BLOB/.test(name)) return { Everyday: '00FF6162'.slice(0, 2 * (size ?? 4)) };
  if (name === 'BOOLEAN') return { Everyday: 'TRUE' };
  if (name === 'BFILE') return { Everyday: "BFILENAME('DOCS', 'report.pdf')" };
  if (name === 'XMLTYPE') return { Everyday: '<a>1</a>' };
  const text = { Everyday: 'abc'.slice(0, size) };
  return /CHAR|CLOB|LONG/.test(name)
    ? { ...text, 'Empty string': '', 'NUL character': 'a\0'.slice(-(size ?? 2)) }
    : text;
}

export function oracleExamples(type: OracleType): Example[] {
  return Object.entries(examplesFor(type)).map(([label, text]) => ({ label, text }));
}
