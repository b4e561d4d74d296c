import { isSettled, type Outcome, outcomeOf, PHASE_NAMES } from '../answers/answer';
import { sameType } from '../answers/disagreement';
import { leadingPlans } from '../answers/plans';
import { makeRoute, type RouteChoice } from '../answers/routes';
import { isTextColumn } from '../destinations/columns/text';
import { kindOfSource } from '../destinations/read-back/kinds';
import { read, sameValue } from '../destinations/read-back/read';
import type { Reading } from '../model/reading';
import type { Arrival, MeasuredType, Recording } from '../model/recording';
import type { PgType } from '../model/types';
import { convert, UNKNOWN } from '../rules/rule';
import type { Postgres } from '../sources/postgres/values';
import type { Phase, Plan, Route } from '../tools/tool';
import { probeType } from './probe';
import { arrivalIn, columnOf, describeArrival, lacksColumn, phasesIn, shown } from './recorded/arrivals';
import { sameMeaning } from './recorded/same-meaning';
import { isFieldSentAs, UNTYPED } from './sent-fields';

/** One point on which a recording and our rules differ. */
export type Difference = { readonly type: string; readonly phase: Phase } & (
  | { readonly about: 'type'; readonly recorded: string | null; readonly predicted: string | null }
  | {
      readonly about: 'value';
      readonly source: string | null;
      readonly recorded: Arrival;
      readonly predicted: Outcome;
      readonly sent?: true;
    }
);

export interface Comparison {
  /** Each value counts once for each phase in which it was measured. */
  readonly compared: number;
  /** Those for which the rules gave both the value and the type of its column. "Unknown" is not agreement. */
  readonly agreed: number;
  readonly differences: readonly Difference[];
}

/** The route to compare a recording with: by default the tool that it names, with the settings that it states. */
export function modelledRoute(
  { tool, destination }: Recording,
  choice: Pick<RouteChoice, 'tool' | 'settings'> = {},
): Route {
  const isOwn = (choice.tool ?? tool.name).toLowerCase() === tool.name.toLowerCase();
  const settings = { ...(isOwn && tool.settings), ...choice.settings };
  return makeRoute({ tool: choice.tool ?? tool.name, to: destination.id, settings });
}

type ValueReader = Pick<Postgres, 'readMany'>;

/** Rules need to know whether a shape is valid, which only PostGIS can say. Any other value is just its text. */
async function readingsOf(type: PgType, { values }: MeasuredType, postgres: ValueReader): Promise<Reading[]> {
  const texts = values.map(({ source }) => source);
  const read = kindOfSource(type).scalar === 'shape' ? await postgres.readMany(type, texts) : [];
  return texts.map((text, at) => ({ text, invalid: (read[at] as Partial<Reading> | undefined)?.invalid }));
}

/** The load parses a value for any column but one of text, so there its spelling does not count. */
function isSentAs(to: string, type: PgType, column: string, sent: string | null, predicted: string | null): boolean {
  if (sent === null || predicted === null || sent === predicted) return sent === predicted;
  if (isTextColumn(column)) return false;
  if (sameValue(to, column, read(to, column, sent, type), read(to, column, predicted, type), type)) return true;
  try {
    return sameMeaning(type, predicted, sent) === true;
  } catch {
    // The rules have put something in the value's place that is not of its type.
    return false;
  }
}

/** A rule says that a column is left out by giving it no type, and that a row does not arrive by refusing it. */
function agrees(
  { id: to, sent }: Recording['destination'],
  type: PgType,
  column: string | null,
  recorded: Arrival,
  predicted: Outcome & { readonly type: string | null },
): boolean {
  if ('value' in recorded) {
    // A value that went to other columns or to a child table leaves NULL in its own column.
    if (recorded.elsewhere && predicted.value === null) return true;
    if (predicted.value === undefined) return false;
    if (column === UNTYPED && predicted.type !== UNTYPED)
      return isFieldSentAs(predicted.type ?? '', recorded.value, predicted.value);
    if (sent) return isSentAs(to, type, column ?? '', recorded.value, predicted.value);
    return sameValue(to, column ?? '', recorded.value, predicted.value, type);
  }
  return lacksColumn(recorded) ? predicted.value === null : predicted.refused === true;
}

function isDueToOtherRows({ amongOtherRows }: Plan, recorded: Arrival, { value }: Outcome): boolean {
  return 'value' in recorded && typeof value === 'string' && amongOtherRows?.(value, recorded.value) === true;
}

/** A NULL shows no type where the other values decide it, or where they go to other columns. */
function showsType(measured: MeasuredType, recorded: Arrival, plan: Plan): boolean {
  if (!('value' in recorded)) return lacksColumn(recorded);
  if (recorded.elsewhere || columnOf(measured, recorded) === null) return false;
  if (recorded.value !== null) return true;
  const goesElsewhere = measured.values.some(({ snapshot }) => snapshot && 'value' in snapshot && snapshot.elsewhere);
  return !plan.typeWith && !(plan.type === null && goesElsewhere);
}

/** Lists where a recording differs from what our rules predict on a route, in types and in values, in each phase. */
export async function compareRecording(recording: Recording, route: Route, postgres: ValueReader): Promise<Comparison> {
  const { destination } = recording;
  const differences: Difference[] = [];
  let [compared, agreed] = [0, 0];
  for (const measured of recording.types) {
    const type = probeType(measured.type);
    const readings = await readingsOf(type, measured, postgres);
    // A tool that treats both phases alike has one plan.
    const plans = leadingPlans(route, type, {});
    for (const phase of phasesIn(recording)) {
      const plan = plans.at(phase === 'cdc' ? -1 : 0);
      const wrongTypes = new Set<string | null>();
      for (const [at, value] of measured.values.entries()) {
        const { source } = value;
        const recorded = arrivalIn(measured, value, phase);
        if (!recorded || !plan) continue;
        const column = columnOf(measured, recorded);
        const { result, reported } = convert(plan.step, readings[at] as Reading, { beforeLoad: destination.sent });
        // The rules say that a wrong value arrives, and that another run would give another one.
        if ('value' in recorded && result === UNKNOWN && reported.some(({ varies }) => varies)) continue;
        const predicted = outcomeOf(result);
        const predictedType = (source !== null && plan.typeWith?.(source)) || plan.type;
        const rightType =
          column === UNTYPED || !showsType(measured, recorded, plan) || sameType(route.to, column, predictedType);
        const rightValue =
          agrees(destination, type, column, recorded, { ...predicted, type: predictedType }) ||
          isDueToOtherRows(plan, recorded, predicted);
        if (!rightType) wrongTypes.add(column);
        if (!rightValue)
          differences.push({
            type: measured.type,
            phase,
            about: 'value',
            source,
            recorded,
            predicted,
            sent: destination.sent,
          });
        compared++;
        if (rightType && rightValue) agreed++;
      }
      for (const recorded of wrongTypes) {
        differences.push({ type: measured.type, phase, about: 'type', recorded, predicted: plan?.type ?? null });
      }
    }
  }
  return { compared, agreed, differences };
}

function describePrediction(predicted: Outcome): string {
  if (!isSettled(predicted)) return 'we have no prediction';
  return predicted.refused ? 'we predict that it is refused' : `we predict ${shown(predicted.value ?? null)}`;
}

export function describeDifference(difference: Difference): string {
  const place = `${difference.type} (${PHASE_NAMES[difference.phase]})`;
  if (difference.about === 'type') {
    const { recorded, predicted } = difference;
    return `${place}: the column is ${recorded ?? 'left out'}, but we predict ${predicted ?? 'no type'}.`;
  }
  const { source, recorded, predicted, sent } = difference;
  return `${place}: ${shown(source)} ${describeArrival(recorded, sent)}, but ${describePrediction(predicted)}.`;
}
