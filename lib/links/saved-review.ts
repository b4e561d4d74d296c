import { array, int, literal, object, enum as oneOf, optional, string } from 'zod/mini';
import { checksum } from '../checksum';
import { InputError } from '../errors';
import { checkSize } from '../limits';
import type { Catalog, Problem } from '../model/catalog';
import { openRoute } from '../probe/recorded/tool';
import type { Choices } from '../review/choices';
import type { OpenChange } from '../review/model';
import { VERDICTS } from '../rules/verdict';
import type { Route } from '../tools/tool';
import { PACKED_CATALOG, packCatalog, unpackCatalog } from './catalog';
import { CHOICES, PLACE_FIELDS, ROUTE } from './choices';
import { PACKED_PROBLEMS, packProblems, unpackProblems } from './problems';

/** Format 2 added `input`, and the accepted changes and unread statements among the choices. */
const FORMAT = 2;
const HEAD = object({ typeatlas: literal('review'), format: int() });
const OPEN_CHANGE = object({
  key: string(),
  ...PLACE_FIELDS,
  verdict: oneOf(VERDICTS),
  change: string(),
  message: string(),
  fix: optional(string()),
});
export const SAVED_INPUT = object({
  problems: optional(PACKED_PROBLEMS),
  openChanges: optional(array(OPEN_CHANGE)),
  digests: optional(array(string())),
});
const BODY = object({
  route: ROUTE,
  choices: CHOICES,
  checksum: string(),
  catalog: PACKED_CATALOG,
  input: optional(SAVED_INPUT),
});

export interface SavedReview {
  readonly route: Route;
  readonly choices: Choices;
  readonly catalog: Catalog;
  /** Input that could not be read, accepted or not. Only its place and digest are saved. */
  readonly problems?: readonly Problem[];
  /** Harmful changes that led to this catalog and are not accepted yet, so that saving does not let them through. */
  readonly openChanges?: readonly OpenChange[];
  /** The statements that the catalog was read from, in order. Absent in format 1. */
  readonly digests?: readonly string[];
}

/** JSON with a line for each entry of a list, so that a change to the file reads well in a diff. */
function oneEntryPerLine(value: object): string {
  const entries = Object.entries(value).flatMap(([name, own]) => {
    if (own === undefined) return [];
    const lines = Array.isArray(own) && own.length > 0 && own.map((item) => `\n      ${JSON.stringify(item)}`);
    return [`\n    "${name}": ${lines ? `[${lines}\n    ]` : JSON.stringify(own)}`];
  });
  return entries.length ? `{${entries}\n  }` : '{}';
}

/** The checksum covers the catalog alone: people may edit the route and the choices, or merge them in git. */
export function writeSavedReview({ route, choices, catalog, problems, openChanges, digests }: SavedReview): string {
  const packed = packCatalog(catalog);
  const input = SAVED_INPUT.parse({
    problems: problems?.length ? packProblems(problems) : undefined,
    openChanges: openChanges?.length ? openChanges : undefined,
    digests,
  });
  return `{
  "typeatlas": "review",
  "format": ${FORMAT},
  "route": ${JSON.stringify(ROUTE.parse(route))},
  "choices": ${oneEntryPerLine(CHOICES.parse(choices))},
  "checksum": "${checksum(JSON.stringify(packed))}",
  "catalog": ${oneEntryPerLine(packed)},
  "input": ${oneEntryPerLine(input)}
}
`;
}

/** Whether a text is meant as a saved review, whole or not. */
export function isSavedReview(text: string): boolean {
  return /^\s*(?:```\w*\s*)?\{/.test(text) && /"typeatlas"\s*:\s*"review"/.test(text);
}

/** A review that is copied from a chat or a ticket may bring Markdown's code fence along. */
function withoutCodeFence(text: string): string {
  return text.startsWith('```') ? text.replace(/^```\w*|```$/g, '') : text;
}

function parseJson(text: string, name: string): unknown {
  try {
    return JSON.parse(withoutCodeFence(text.trim()));
  } catch {
    throw new InputError(
      isSavedReview(text)
        ? `${name} is cut short or altered, and no longer valid JSON: save the review again.`
        : `${name} is not a review saved by typeatlas.`,
    );
  }
}

/** `name` opens the error messages. */
export function readSavedReview(text: string, name = 'The file'): SavedReview {
  checkSize('inputBytes', text.length, name);
  const json = parseJson(text, name);
  const format = HEAD.safeParse(json).data?.format ?? 0;
  if (format < 1) throw new InputError(`${name} is not a review saved by typeatlas.`);
  if (format > FORMAT) {
    throw new InputError(
      `${name} is in format ${format}, from a newer typeatlas than this one, which reads up to format ${FORMAT}.`,
    );
  }
  const { data, error } = BODY.safeParse(json);
  if (!data) {
    const place = error.issues[0]?.path.map(String).join('.').slice(0, 60);
    throw new InputError(`${name} is altered: typeatlas cannot read what it has at "${place}".`);
  }
  if (checksum(JSON.stringify(data.catalog)) !== data.checksum)
    throw new InputError(`${name} is altered: its schema no longer matches its checksum, so save the review again.`);
  try {
    const route = openRoute(data.route);
    const catalog = unpackCatalog(data.catalog);
    if (route.from !== catalog.from) throw new InputError('Its route and its schema have different sources.');
    const { problems, ...input } = data.input ?? {};
    return { route, choices: data.choices, catalog, ...input, ...(problems && { problems: unpackProblems(problems) }) };
  } catch (cause) {
    throw cause instanceof InputError ? new InputError(`${name} cannot be opened. ${cause.message}`) : cause;
  }
}
