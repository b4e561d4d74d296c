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
import { arrowGo, FILES, PAGE, PLUGIN_AGE, type Target, TYPE_FILES, targetOf, WRITE_FILES } from './evidence';
import { arrowStep } from './from-arrow';
import { postgresStep } from './from-postgres';
import { pageCell, pageClaims, pageNotes, unlisted } from './page';
import { declaredType, type Slot, slotOf, textSlot } from './slots';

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

/** What the destination's column holds is inferred for these. */
function doubtIn({ to, arrow, type }: Slot, declared: ArrowType): string | undefined {
  if (findType(declared, ({ name }) => /ListView|RunEnd|Decimal(?:32|64)/.test(name)))
    return 'The column is that of the type’s nearest relative; the plugin was not read for this newer type.';
  if (to !== 'postgres') return undefined;
  if (arrow.kind === 'map')
    return 'The plugin may send a map as an array of its entries’ strings, not as its own string.';
  return type.endsWith('[][]') ? 'That the plugin sends lists of lists as one array is inferred.' : undefined;
}

const USE_STRING = { text: 'Give the column the type String or JSON before it reaches the destination.' };

export function plan({ type, basis, notNull, key, ...request }: PlanRequest): Plan {
  const to = targetOf(request.to);
  const source: PgType | undefined = type.kind === 'foreign' ? undefined : type;
  const arrow = type.kind === 'foreign' ? parseArrowType(type.text) : arrowTypeOf(type);
  const witness = (): Witness => (source ? sampleOf(source) : readArrowValue(arrow, sampleJson(arrow)));
  const stepInto = (slot: Slot): Step => (source ? postgresStep(source, slot) : arrowStep(slot));
  const slot = columnSlot(to, arrow, key);
  const notes = [
    ...(source ? [PLUGIN_AGE] : []),
    ...(findType(arrow, ({ name }) => name === 'Float16') ? [FLOAT16] : []),
  ];
  const shared = {
    type: declaredType(slot, notNull || key),
    via: source && [{ label: 'Arrow', text: formatArrow(arrow) }],
    unconfirmed: source || to === 'string' ? undefined : doubtIn(slot, arrow),
    notes,
  };
  const firstStep = source ? [FILES.toArrow] : [];
  if (basis === 'implemented') {
    if (slot.problem && to !== 'string') {
      const cause = { ...slot.problem, reach: 'ordinary', fix: USE_STRING, evidence: TYPE_FILES[to] } as const;
      return { type: null, step: columnRule(cause, witness()), evidence: [cause.evidence], notes };
    }
    const evidence =
      to === 'string'
        ? [stringFile(arrow), ...firstStep]
        : [TYPE_FILES[to], ...firstStep, WRITE_FILES[to], destinationOf(to).evidence];
    return { ...shared, step: stepInto(slot), evidence };
  }
  if (slot.problem || !slot.isText) {
    const message = `CloudQuery’s page covers only strings, and ${destinationOf(to).name} does not get this type as one.`;
    return silentPlan(PAGE, message, witness());
  }
  const missing = unlisted(arrow);
  if (missing) return silentPlan(PAGE, `CloudQuery’s page does not list ${missing.name}.`, witness());
  const borrowed = source || to !== 'string' ? ['Its docs give only the string. The types come from its code.'] : [];
  return {
    ...shared,
    asPrinted: pageCell(arrow),
    step: stepInto(textSlot(to, arrow, 'page')),
    evidence: [PAGE, ...firstStep],
    claims: pageClaims(arrow, source),
    notes: [...notes, ...pageNotes(arrow), ...borrowed],
  };
}
