import { kindOf } from '../../destinations/read-back/kinds';
import { readAs } from '../../destinations/read-back/read';
import { InputError } from '../../errors';
import { isNullMarker } from '../../formats/row-sink';
import { fromBase64, fromHex, toHex } from '../../model/text/bytes';
import type { VerifiedColumn } from '../table';
import { WRITTEN } from './cell-store';
import type { ExportColumn } from './read-arrived';

/** How an export writes NULL. */
export interface NullStyle {
  /** The words that stand where nothing but NULL can be meant. */
  readonly words: ReadonlySet<string>;
  readonly hasBlanks: boolean;
  /** psql's tables, and some clients' CSV, have no quotes with which to tell NULL from the empty string. */
  readonly blankIsEither: boolean;
}

/** One column of the destination's export. */
export interface ArrivedColumn {
  /** As the file has it; null for NULL. */
  readonly textAt: (row: number) => string | null;
  /** Such a text as answers print values. */
  readonly spell: (text: string) => string;
  /** What else the cell can mean, as answers print it, where the format leaves that open. */
  readonly otherAt: (row: number) => string | null | undefined;
}

type Pair = readonly [VerifiedColumn, ExportColumn];

const BASE64 = /^(?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/;

function canHold({ arrivedKind: { scalar, array } }: VerifiedColumn, word: string): boolean {
  if (array || /^\\+N$/.test(word)) return false;
  return scalar === 'json' ? /^\[?null\]?$/.test(word) : scalar === 'text' || scalar === 'other' || scalar === 'bytes';
}

export function nullStyleOf(pairs: readonly Pair[], format: string): NullStyle {
  const words = pairs.flatMap(([column, { bare }]) => [...bare].filter((word) => word && !canHold(column, word)));
  return {
    words: new Set(words),
    hasBlanks: pairs.some(([, { bare }]) => bare.has('')),
    blankIsEither: format === 'psql' && !words.length,
  };
}

function speller(to: string, column: VerifiedColumn, { fileType }: ExportColumn): (text: string) => string {
  const { arrivedKind, kind } = column;
  const inFile = fileType === undefined ? undefined : kindOf('parquet', fileType);
  const holdsBytes = arrivedKind.scalar === 'bytes' || kind.scalar === 'bytes';
  // Some clients write text to Parquet without saying that it is text.
  const isPlainText = inFile?.scalar === 'bytes' && !inFile.array && !holdsBytes;
  const writer = inFile && inFile.scalar !== 'text' ? 'parquet' : to;
  return (text) => {
    try {
      const decoded = isPlainText ? new TextDecoder('utf-8', { ignoreBOM: true }).decode(fromHex(text.slice(2))) : text;
      return readAs(arrivedKind, decoded, writer);
    } catch (error) {
      // A damaged shape or array cannot be read, and is then shown as it is.
      if (error instanceof RangeError || error instanceof InputError) return text;
      throw error;
    }
  };
}

export function arrivedColumn(to: string, [column, exported]: Pair, style: NullStyle): ArrivedColumn {
  const { cells } = exported;
  const { scalar, array } = column.arrivedKind;
  const neverNull = to === 'clickhouse' && /^(?:LowCardinality\()?String/.test(column.arrivedType ?? '');
  const canBeEmpty = canHold(column, '');
  const blank = canBeEmpty && (style.words.size > 0 || neverNull) ? '' : null;
  const isJson = scalar === 'json' && !array;

  function otherAt(row: number): string | null | undefined {
    const [written, text] = [cells.writtenAt(row), cells.textAt(row)];
    if (isJson && written === WRITTEN.string) return JSON.stringify(text);
    if (isJson && text === 'null' && (written === WRITTEN.null || style.words.has(text))) return text;
    if (written === WRITTEN.word && !style.words.size && !style.hasBlanks && !neverNull) return null;
    if (written === WRITTEN.blank) return style.blankIsEither && canBeEmpty ? '' : undefined;
    if (scalar === 'bytes' && /^0x(?:[0-9A-F]{2})*$/.test(text)) return text;
    // BigQuery's own exports print bytes in base64, and our query prints them in hexadecimal.
    if (to === 'bigquery' && scalar === 'bytes' && written !== WRITTEN.null && BASE64.test(text))
      return `0x${toHex(fromBase64(text))}`;
    return undefined;
  }

  return {
    textAt(row) {
      const written = cells.writtenAt(row);
      if (written === WRITTEN.null) return null;
      if (written === WRITTEN.blank) return blank;
      const text = cells.textAt(row);
      if (written === WRITTEN.word && style.words.has(text)) return null;
      // A client that quotes every cell quotes NULL too.
      return written === WRITTEN.text && !canBeEmpty && (!text || (!isJson && !array && isNullMarker(text)))
        ? null
        : text;
    },
    spell: speller(to, column, exported),
    otherAt,
  };
}
