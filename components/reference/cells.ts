// What the reference pages say about one type on one route. This folder runs only at build time.

import { type Demonstration, type Finding, headline } from '../../lib/answers/answer';
import type { EvidenceLevel } from '../../lib/answers/evidence-level';
import { type MatrixRow, matrixRows } from '../../lib/answers/matrix';
import { variantsOf } from '../../lib/answers/plans';
import { listRoutes } from '../../lib/answers/routes';
import { answerVariants, leadingFindings, messageAcrossPhases } from '../../lib/answers/type-answer';
import { answerReading } from '../../lib/answers/value-answer';
import { genericType } from '../../lib/model/types';
import type { Evidence } from '../../lib/rules/cause';
import type { Verdict } from '../../lib/rules/verdict';
import { sampleOf } from '../../lib/sources/postgres/samples';
import { examplesOf, SOURCE_IDS, sourceOf } from '../../lib/sources/registry';
import { TOOLS } from '../../lib/tools/registry';
import type { Route } from '../../lib/tools/tool';

export interface Cell {
  readonly row: MatrixRow;
  readonly route: Route;
  /** The destination's type. */
  readonly type: string | null;
  readonly verdict: Verdict;
  /** What becomes of an everyday value. */
  readonly everyday: Demonstration;
  /** Those about everyday values first. */
  readonly findings: readonly Finding[];
  /** What else happens to NULL, in a column that allows it. */
  readonly ofNull: readonly Finding[];
  /** Absent where nothing speaks of the type. */
  readonly level?: EvidenceLevel;
  readonly evidence?: Evidence;
  readonly unconfirmed?: string;
}

function cellOf(row: MatrixRow, route: Route): Cell {
  const { type } = row;
  const variants = variantsOf(route, type).filter(({ leads }) => leads);
  const { answers, verdict } = answerVariants(route, type, variants, false);
  const answer = headline(answers, verdict);
  const findings = leadingFindings(answers).map((own) => ({ ...own, message: messageAcrossPhases(own, answers) }));
  const withNull = leadingFindings(answerVariants(route, type, variants, true).answers);
  const reading = sourceOf(route.from).readValue?.(type, examplesOf(type)[0]?.text ?? '') ?? {
    text: sampleOf(genericType(type)),
  };
  const value = answerReading(route, type, variants, reading);
  const { value: arrived, refused } = headline(value.answers, value.verdict);
  return {
    row,
    route,
    type: answer.type,
    verdict,
    everyday: { before: value.plain, after: { value: arrived, refused } },
    findings,
    ofNull: withNull.filter(({ id }) => !findings.some((finding) => finding.id === id)),
    level: answer.silent ? undefined : answer.evidenceLevel,
    evidence: answer.evidence[0],
    unconfirmed: answer.caveat,
  };
}

export interface RouteCells {
  readonly route: Route;
  /** One for each row of the source's matrix. */
  readonly cells: readonly Cell[];
}

/** Every route at its default settings, those of tools that are another name for one included. */
export function allCells(): RouteCells[] {
  const routes = SOURCE_IDS.flatMap((from) => TOOLS.flatMap(({ id }) => listRoutes({ from, tool: id })));
  return routes.map((route) => ({ route, cells: matrixRows(route.from).map((row) => cellOf(row, route)) }));
}
