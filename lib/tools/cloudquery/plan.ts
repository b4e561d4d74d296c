import { destinationOf } from '../../destinations/registry';
import { arrowTypeOf } from '../../encodings/postgres-to-arrow';
import type { PgType } from '../../model/types';
import type { Evidence } from '../../rules/cause';
import { columnRule, type Step, type Witness } from '../../rules/rule';
import { sampleJson } from '../../sources/arrow/examples';
import { parseArrowType } from '../../sources/arrow/parse-type';
import { readArrowValue } from '../../sources/arrow/read-value';
import { type ArrowType, decoded, findType, formatArrow } from '../../sources/arrow/types';
import { sampleOf } from '../../sources/postgres/samples';
import { silentPlan } from '../silence';
import type { Plan, PlanRequest } from '../tool';
import { arrowGo, FILES, isTarget, PAGE, PLUGIN_AGE, type Target, TYPE_FILES, WRITE_FILES } from './evidence';
import { arrowStep } from './from-arrow';
import { postgresStep } from './from-postgres';
import { pageCell, pageClaims, pageNotes, unlisted } from './page';
import { doubtIn, refusalOf } from './refusals';
import { declaredType, pageSlot, type Slot, slotOf, textSlot } from './slots';

const FLOAT16 =
  'A Float16 has about three digits, so it cannot hold the 123.45 of the example in its docs: the nearest is 123.4375.';

const OWN_FILE = /^(?:null|boolean|decimal|string|binary|timestamp|interval|list|struct|map|union)$/;

/** Where a type's string form is made. */
function stringFile(type: ArrowType): Evidence {
  const { kind, name } = decoded(type);
  if (kind === 'uuid' || kind === 'mac' || kind === 'inet' || kind === 'json') return FILES[kind];
  return arrowGo(`${OWN_FILE.test(kind) ? kind : name === 'Float16' ? 'float16' : 'numeric_generic'}.go`);
}

/** DuckDB's plugin stores a list that is part of a key as text. */
function columnSlot(to: Target, arrow: ArrowType, key: boolean): Slot {
  return to === 'duckdb' && key && arrow.kind === 'list' ? textSlot(to, arrow) : slotOf(to, arrow);
}

export function plan({ type, to, basis, notNull, key }: PlanRequest): Plan {
  if (!isTarget(to)) throw new Error(`CloudQuery has no route to ${to}.`);
  const source: PgType | undefined = type.kind === 'foreign' ? undefined : type;
  const arrow = type.kind === 'foreign' ? parseArrowType(type.text) : arrowTypeOf(type);
  const witness = (): Witness => (source ? sampleOf(source) : readArrowValue(arrow, sampleJson(arrow)));
  const stepInto = (slot: Slot): Step => (source ? postgresStep(source, slot) : arrowStep(slot));
  const slot = columnSlot(to, arrow, key);
  const refusal = to === 'string' ? undefined : refusalOf(to, arrow);
  const notes = [
    ...(source ? [PLUGIN_AGE] : []),
    ...(findType(arrow, ({ name }) => name === 'Float16') ? [FLOAT16] : []),
  ];
  const shared = {
    type: declaredType(slot, notNull || key),
    via: source && [{ label: 'Arrow', text: formatArrow(arrow) }],
    unconfirmed: source || to === 'string' ? undefined : doubtIn(to, arrow),
    notes,
  };
  const firstStep = source ? [FILES.toArrow] : [];
  if (basis === 'implemented') {
    if (refusal) return { type: null, step: columnRule(refusal, witness()), evidence: [refusal.evidence], notes };
    const evidence =
      to === 'string'
        ? [stringFile(arrow), ...firstStep]
        : [TYPE_FILES[to], ...firstStep, WRITE_FILES[to], destinationOf(to).evidence];
    return { ...shared, step: stepInto(slot), evidence };
  }
  if (refusal || slot.place !== 'text') {
    const message = `CloudQuery’s page covers only strings, and ${destinationOf(to).name} does not get this type as one.`;
    return silentPlan(PAGE, message, witness());
  }
  const missing = unlisted(arrow);
  if (missing) return silentPlan(PAGE, `CloudQuery’s page does not list ${missing.name}.`, witness());
  const borrowed = source || to !== 'string' ? ['Its docs give only the string. The types come from its code.'] : [];
  return {
    ...shared,
    asPrinted: pageCell(arrow),
    step: stepInto(pageSlot(slot)),
    evidence: [PAGE, ...firstStep],
    claims: pageClaims(arrow, source),
    notes: [...notes, ...pageNotes(arrow), ...borrowed],
  };
}
