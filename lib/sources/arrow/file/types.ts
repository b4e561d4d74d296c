import { DataType, DateUnit, type Field, UnionMode } from 'apache-arrow';
import { InputError } from '../../../errors';
import { checkDepth } from '../../../limits';
import { UNITS } from '../types';

const EXTENSIONS = new Map([
  ['uuid', 'UUID'],
  ['mac', 'MAC'],
  ['inet', 'Inet'],
  ['json', 'JSON'],
]);

const INTERVALS = ['MonthInterval', 'DayTimeInterval', 'MonthDayNanoInterval'];

const PLAIN: readonly (readonly [test: (type: DataType) => boolean, name: string])[] = [
  [DataType.isNull, 'Null'],
  [DataType.isBool, 'Boolean'],
  [DataType.isUtf8, 'String'],
  [DataType.isLargeUtf8, 'LargeString'],
  [DataType.isUtf8View, 'StringView'],
  [DataType.isBinary, 'Binary'],
  [DataType.isLargeBinary, 'LargeBinary'],
  [DataType.isBinaryView, 'BinaryView'],
];

const extensionOf = ({ metadata }: Field): string | undefined => metadata.get('ARROW:extension:name');

function ownExtension(field: Field): string | undefined {
  const inBytes = /Binary|Utf8/.test(field.type[Symbol.toStringTag]);
  return inBytes ? EXTENSIONS.get(extensionOf(field) ?? '') : undefined;
}

/** The extension types in a field that are not CloudQuery's, and so are read as the type that stores them. */
export function otherExtensions(field: Field): string[] {
  const name = ownExtension(field) ? undefined : extensionOf(field);
  const children: Field[] = field.type.children ?? [];
  return [...(name ? [name] : []), ...children.flatMap(otherExtensions)];
}

function scalarName(type: DataType): string | undefined {
  if (DataType.isInt(type)) return `${type.isSigned ? 'Int' : 'Uint'}${type.bitWidth}`;
  if (DataType.isFloat(type)) return `Float${16 << type.precision}`;
  if (DataType.isDecimal(type)) return `Decimal${type.bitWidth}(${type.precision},${type.scale})`;
  if (DataType.isFixedSizeBinary(type)) return `FixedSizeBinary(${type.byteWidth})`;
  if (DataType.isDate(type)) return type.unit === DateUnit.DAY ? 'Date32' : 'Date64';
  if (DataType.isTime(type)) return `Time${type.bitWidth}(${UNITS[type.unit]})`;
  if (DataType.isTimestamp(type)) return `Timestamp(${UNITS[type.unit]}, ${type.timezone ?? ''})`;
  if (DataType.isDuration(type)) return `Duration(${UNITS[type.unit]})`;
  if (DataType.isInterval(type)) return INTERVALS[type.unit];
  return PLAIN.find(([test]) => test(type))?.[1];
}

function typeName(type: DataType, depth: number): string {
  checkDepth(depth, 'Its type');
  const part = (field: Field): string => `${declarationOf(field, depth + 1)}${field.nullable ? '' : ' not null'}`;
  const named = (field: Field): string => `${JSON.stringify(field.name)}: ${part(field)}`;
  if (DataType.isDictionary(type))
    return `Dictionary(${scalarName(type.indices)}, ${typeName(type.dictionary, depth + 1)})`;
  if (DataType.isList(type)) return `List(${type.children.map(part)})`;
  if (DataType.isLargeList(type)) return `LargeList(${type.children.map(part)})`;
  if (DataType.isFixedSizeList(type)) return `FixedSizeList(${type.children.map(part)}, ${type.listSize})`;
  if (DataType.isMap(type)) return `Map(${type.children[0]?.type.children.map(part)})`;
  if (DataType.isStruct(type)) return `Struct(${type.children.map(named)})`;
  if (DataType.isUnion(type)) {
    const members = type.children.map((field, index) => `${named(field)} = ${type.typeIds[index]}`);
    return `${type.mode === UnionMode.Dense ? 'Dense' : 'Sparse'}Union(${members})`;
  }
  const name = scalarName(type);
  if (!name) throw new InputError('Its type is not one that can be read here.');
  return name;
}

/** A field's type, spelled for `parseArrowType`. */
export function declarationOf(field: Field, depth = 0): string {
  return ownExtension(field) ?? typeName(field.type, depth);
}
