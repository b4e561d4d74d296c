import type { SourceType } from '../model/types';
import type { Verdict } from '../rules/verdict';
import { formatType } from '../sources/postgres/format-type';
import { aliasesOf } from '../sources/postgres/parse-type';
import { familiesOf, parseSourceType, SOURCE_IDS, sourceName } from '../sources/registry';
import type { Route, RouteNote } from '../tools/tool';
import { type Finding, headline } from './answer';
import { combinedLevel, type EvidenceLevel } from './evidence-level';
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
  /** The findings that only rare values have, the likeliest first. */
  readonly rare: readonly Finding[];
  /** How well the verdict is known. Absent where nothing speaks of the type. */
  readonly evidenceLevel?: EvidenceLevel;
}

const rowsBySource = new Map<string, readonly MatrixRow[]>();
const cellsByRow = new WeakMap<MatrixRow, Map<string, MatrixCell>>();
const KEPT_ROUTES = 64;

function spellingsOf(type: SourceType): string[] {
  if (type.kind === 'array') return spellingsOf(type.element).map((name) => `${name}[]`);
  return type.kind === 'base' ? aliasesOf(type.name) : [];
}

export function rowOf(family: string, type: SourceType): MatrixRow {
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

/** Tells a route from the others of its source. */
export function routeKey({ tool, to }: Pick<Route, 'tool' | 'to'>): string {
  return `${tool}/${to}`;
}

function summarise(answer: TypeAnswer): MatrixCell {
  const { verdict, answers } = answer;
  const findings = leadingFindings(answers);
  const speaking = answers.filter(({ leads, silent }) => leads && !silent);
  return {
    answer,
    verdict,
    type: headline(answers, verdict).type,
    reason: findings.find((finding) => finding.reach === 'ordinary' && finding.verdict === verdict),
    rare: findings.filter(({ reach }) => reach === 'edge'),
    evidenceLevel: speaking.length ? combinedLevel(speaking.map((each) => each.evidenceLevel)) : undefined,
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
