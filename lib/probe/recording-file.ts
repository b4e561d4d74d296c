import { destinationOf } from '../destinations/registry';
import { InputError, messageOf } from '../errors';
import { RECORDING, RECORDING_FORMAT, RECORDING_VERSION, type Recording } from '../model/recording';
import { probeType } from './probe';

/** Checks data that claims to be a recording. `name` opens the sentence of an error. */
export function checkRecording(data: unknown, name: string): Recording {
  const { format, version } = Object(data) as { format?: unknown; version?: unknown };
  if (format !== RECORDING_FORMAT) throw new InputError(`${name} is not a recording. Make one with: typeatlas record`);
  if (typeof version === 'number' && version > RECORDING_VERSION) {
    throw new InputError(`${name} is a recording in format ${version}, which needs a newer typeatlas.`);
  }
  const parsed = RECORDING.safeParse(data);
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    const path = [...(issue?.path ?? []), ...(issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])];
    throw new InputError(`${name} is not valid: its field ${path.join('.')} is missing, unknown or wrong.`);
  }
  const { destination, types } = parsed.data;
  try {
    for (const { type } of types) probeType(type);
    return { ...parsed.data, destination: { ...destination, id: destinationOf(destination.id).id } };
  } catch (error) {
    throw new InputError(`${name} is not valid: ${messageOf(error)}`);
  }
}

export function readRecording(text: string, name: string): Recording {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    const cause = text.includes(RECORDING_FORMAT) ? 'is cut short or damaged' : 'is not a recording';
    throw new InputError(`${name} ${cause}: it is not valid JSON.`);
  }
  return checkRecording(data, name);
}

/** JSON with one line for each value, so that two recordings of a tool can be compared line by line. */
export function printRecording({ types, tables, ...header }: Recording): string {
  const members = (object: object, indent: string): string[] =>
    Object.entries(object)
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => `${indent}"${key}": ${JSON.stringify(value)}`);
  const typeLines = types.map(({ values, ...type }) => {
    const lines = values.map((value) => `      ${JSON.stringify(value)}`);
    return `    ${JSON.stringify(type).slice(0, -1)},"values":[\n${lines.join(',\n')}\n    ]}`;
  });
  const all = [
    ...members(header, '  '),
    `  "tables": {\n${members(tables, '    ').join(',\n')}\n  }`,
    `  "types": [\n${typeLines.join(',\n')}\n  ]`,
  ];
  return `{\n${all.join(',\n')}\n}\n`;
}
