import { InputError } from '../errors';
import { type SourceType, undeclaredIn } from '../model/types';
import type { Verdict } from '../rules/verdict';
import { formatType } from '../sources/postgres/format-type';
import { aliasesOf } from '../sources/postgres/parse-type';
import { familiesOf, parseSourceType, SOURCE_IDS, sourceName } from '../sources/registry';
import { nearest } from '../suggest';
import type { Route, RouteNote } from '../tools/tool';
import { type Finding, headline } from './answer';
import { listRoutes, notesOn } from './routes';
import { answerType, leadingFindings, type TypeAnswer } from './type-answer';

export interface MatrixRow {
  readonly family: string;
  /** The canonical spelling. */
  readonly name: string;
  readonly type: SourceType;
  /** Its other spellings. */
  readonly aliases: readonly string[];
}

export interface MatrixCell {
  readonly answer: TypeAnswer;
  readonly verdict: Verdict;
  readonly type: string | null;
  /** The finding that gives the verdict. */
  readonly reason?: Finding;
  /** Edge findings that stay in view. */
  readonly prominent: readonly Finding[];
  /** How many other edge findings there are. */
  readonly edges: number;
}

export interface MatrixSearch {
  readonly rows: readonly MatrixRow[];
  /** Why the search is no type, where it was meant as one. */
  readonly remark?: string;
  readonly suggestion?: string;
}

const rowsBySource = new Map<string, readonly MatrixRow[]>();
const cellsByRow = new WeakMap<MatrixRow, Map<string, MatrixCell>>();
const KEPT_ROUTES = 64;

function spellingsOf(type: SourceType): string[] {
  if (type.kind === 'array') return spellingsOf(type.element).map((name) => `${name}[]`);
  return type.kind === 'base' ? aliasesOf(type.name) : [];
}

function rowOf(family: string, type: SourceType): MatrixRow {
  const name = formatType(type);
  const bare = name.replace(/\(.*\)/, '').replaceAll('"', '');
  return { family, name, type, aliases: spellingsOf(type).filter((alias) => alias !== bare) };
}

export function matrixRows(from: string): readonly MatrixRow[] {
  const rows =
    rowsBySource.get(from) ??
    familiesOf(from).flatMap(({ name, types }) => types.map((text) => rowOf(name, parseSourceType(from, text))));
  rowsBySource.set(from, rows);
  return rows;
}

/** The row of any declaration first, then the rows whose name, alias or family holds every word. */
export function searchMatrix(from: string, search: string): MatrixSearch {
  const all = matrixRows(from);
  const words = search.toLowerCase().match(/\S+/g);
  if (!words) return { rows: all };
  const rows = all.filter(({ name, aliases, family }) => {
    const spellings = [name, ...aliases].join(' ').toLowerCase();
    const familyWords = family.toLowerCase().split(' ');
    return words.every((word) => spellings.includes(word) || familyWords.some((each) => each.startsWith(word)));
  });
  const near = (): string | undefined =>
    nearest(
      search.trim(),
      all.flatMap(({ name, aliases }) => [name, ...aliases]),
    );
  try {
    const typed = rowOf('As typed', parseSourceType(from, search));
    const undeclared = undeclaredIn(typed.type);
    if (undeclared) {
      if (rows.length) return { rows };
      const remark = `${formatType(undeclared)} is not built in and nothing here declares it. If it is an enum, a domain or a composite, search for that word.`;
      return { rows: [typed], remark, suggestion: near() };
    }
    const listed = all.find(({ name }) => name === typed.name);
    const first = listed && rows[0] === listed ? listed : typed;
    return { rows: [first, ...rows.filter((row) => row !== listed)] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return rows.length ? { rows } : { rows, remark: error.message };
  }
}

/** Tells a route from the others of its source. */
export function routeKey({ tool, to }: Pick<Route, 'tool' | 'to'>): string {
  return `${tool}/${to}`;
}

function summarise(answer: TypeAnswer): MatrixCell {
  const { verdict, answers } = answer;
  const findings = leadingFindings(answers);
  const edges = findings.filter(({ reach }) => reach === 'edge');
  const prominent = edges.filter((finding) => finding.prominent);
  return {
    answer,
    verdict,
    type: headline(answers, verdict).type,
    reason: findings.find((finding) => finding.reach === 'ordinary' && finding.verdict === verdict),
    prominent,
    edges: edges.length - prominent.length,
  };
}

/** Remembered, so that searching and filtering work nothing out twice. */
export function matrixCell(row: MatrixRow, route: Route): MatrixCell {
  const cells = cellsByRow.get(row) ?? new Map<string, MatrixCell>();
  const key = JSON.stringify(route);
  const cell = cells.get(key) ?? summarise(answerType(route, row.type));
  if (cells.size > KEPT_ROUTES) cells.clear();
  cellsByRow.set(row, cells.set(key, cell));
  return cell;
}

export interface WholeMatrix {
  readonly format: 1;
  readonly sources: readonly {
    readonly id: string;
    readonly name: string;
    readonly routes: readonly { readonly tool: string; readonly to: string; readonly notes: readonly RouteNote[] }[];
    readonly types: readonly {
      readonly sourceType: string;
      readonly family: string;
      readonly routes: readonly (Omit<TypeAnswer, 'sourceType'> & Pick<Route, 'tool' | 'to'>)[];
    }[];
  }[];
}

/** Every source, type and route at its default settings, as plain data. */
export function wholeMatrix(): WholeMatrix {
  const sources = SOURCE_IDS.map((from) => {
    const routes = listRoutes({ from });
    return {
      id: from,
      name: sourceName(from),
      routes: routes.map((route) => ({ tool: route.tool, to: route.to, notes: notesOn(route) })),
      types: matrixRows(from).map(({ name, family, type }) => ({
        sourceType: name,
        family,
        routes: routes.map((route) => {
          const { verdict, answers, disagreements } = answerType(route, type);
          return { tool: route.tool, to: route.to, verdict, answers, disagreements };
        }),
      })),
    };
  });
  return { format: 1, sources };
}
