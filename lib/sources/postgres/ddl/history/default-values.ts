import type { Node } from 'libpg-query';
import { type OldValues, SENTINEL } from '../../../../model/history';
import { type PgType, underlying } from '../../../../model/types';
import type { Database } from '../database/database';
import type { TypeUse } from '../database/model';
import { catalogType } from '../database/to-catalog';
import { constant, findAll, lastString, pick, uncast } from '../script/ast';
import { defaultKind } from '../statements/defaults';

const BOOLEANS: Readonly<Record<string, RegExp>> = {
  true: /^(?:t|true|y|yes|on|1)$/i,
  false: /^(?:f|false|n|no|off|0)$/i,
};

/** Literals that a type stores as they are written. */
const STORED_AS_WRITTEN: readonly (readonly [type: RegExp, literal: RegExp])[] = [
  [/^(?:int[248]|float[48])$/, /^(?:0|-?[1-9]\d{0,5})$/],
  [/^(?:text|varchar|citext)$/, /^(?:|.{0,59}\S)$/],
  [/^jsonb?$/, /^(?:\{\}|\[\])$/],
  [/^date$/, /^\d{4}-\d\d-\d\d$/],
  [/^uuid$/, /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/],
];

const MOMENT = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d:\d\d(?:\.\d{0,5}[1-9])?)(?:\.?0*))?\s?(?:Z|UTC|\+00(?::?00)?)?$/;

/** A sentinel as Postgres prints it. A timestamp without a zone is taken to be in UTC: it is a sentinel in any. */
function sentinelText(text: string, type: string): string | undefined {
  const isTime = /^(?:date|timestamp(?:tz)?)$/.test(type);
  const isNumber = /^(?:numeric|float[48])$/.test(type);
  const sign = text.startsWith('-') ? '-' : '';
  if (/^[+-]?inf(?:inity)?$/i.test(text)) return isTime ? `${sign}infinity` : isNumber ? `${sign}Infinity` : undefined;
  if (/^nan$/i.test(text)) return isNumber ? 'NaN' : undefined;
  const [, day = '', clock = '00:00:00'] = MOMENT.exec(text) ?? [];
  if (!isTime || !SENTINEL.test(day)) return undefined;
  return type === 'date' ? day : `${day} ${clock}${type === 'timestamptz' ? '+00' : ''}`;
}

/** The value that a literal gives a column of this type, where that is certain without running Postgres. */
function literalText(expression: Node, columnType: PgType): string | undefined {
  const type = underlying(columnType);
  const array = pick(uncast(expression), 'A_ArrayExpr');
  const text = array && !array.elements ? '{}' : constant(expression);
  if (text === undefined) return undefined;
  if (type.kind === 'array') return text === '{}' ? text : undefined;
  if (type.kind === 'enum') return text;
  if (type.kind !== 'base') return undefined;
  if (/^(?:int[248]|float[48]|numeric)$/.test(type.name) && /^0+(?:\.0*)?$/.test(text)) return '0';
  const sentinel = sentinelText(text, type.name);
  if (sentinel) return sentinel;
  // A cast to another type, or one with a size, may change the value.
  const isHarmless = findAll(expression, 'TypeCast').every(({ typeName }) => {
    const name = lastString(typeName?.names);
    return !typeName?.typmods && (name === type.name || name === 'text');
  });
  if (!isHarmless) return undefined;
  if (type.name === 'bool') return Object.keys(BOOLEANS).find((value) => BOOLEANS[value]?.test(text));
  if (type.name === 'numeric') {
    const number = /^-?(?:0|[1-9]\d*)(?:\.(\d+))?$/.exec(text);
    return number && (number[1]?.length ?? 0) <= (type.scale ?? Infinity) ? text : undefined;
  }
  return STORED_AS_WRITTEN.some(([name, literal]) => name.test(type.name) && literal.test(text)) ? text : undefined;
}

/** What a default gives the rows that exist when its column is added. Without one, a domain's own default applies. */
export function valuesOfDefault(db: Database, own: Node | undefined, type: TypeUse): OldValues {
  const { body } = type.def;
  const expression = own ?? (body.kind === 'domain' && !type.array ? body.default : undefined);
  const kind = defaultKind(db, expression);
  if (!expression || !kind) return { kind: 'null' };
  return kind === 'volatile' ? { kind: 'computed' } : { kind, text: literalText(expression, catalogType(type)) };
}
