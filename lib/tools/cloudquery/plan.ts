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
import type { Remark } from '../mapping';
import { remarksOn } from '../mapping/parts';
import { silentPlan } from '../silence';
import type { Plan, PlanRequest } from '../tool';
import { DATABASES } from './about';
import { arrowGo, FILES, PAGE, PLUGIN_AGE, TYPE_FILES, targetOf, WRITE_FILES } from './evidence';
import { arrowStep } from './from-arrow';
import { docsNotes, documentedForm, documentedValues, unlisted } from './from-docs';
import { postgresStep } from './from-postgres';
import { contextIn, declaredType, type Slot, slotOf, textSlot } from './slots';

const OWN_FILE = /^(?:null|boolean|decimal|string|binary|timestamp|interval|list|struct|map|union)$/;

/** Where a type's string form is made. */
function stringFile(type: ArrowType): Evidence {
  const { kind, name } = decoded(type);
  if (kind === 'uuid' || kind === 'mac' || kind === 'inet' || kind === 'json') return FILES[kind];
  return arrowGo(`${OWN_FILE.test(kind) ? kind : name === 'Float16' ? 'float16' : 'numeric_generic'}.go`);
}

function remarks(arrow: ArrowType, source?: PgType): Remark[] {
  const holds = (names: RegExp) => (): boolean => findType(arrow, ({ name }) => names.test(name)) !== undefined;
  return [
    { if: () => source !== undefined, note: PLUGIN_AGE },
    {
      if: holds(/^Float16$/),
      note: 'A Float16 has about three digits, so it cannot hold the 123.45 of the example in its docs: the nearest is 123.4375.',
    },
    {
      to: DATABASES,
      if: holds(/ListView|RunEnd|Decimal(?:32|64)/),
      unconfirmed: 'The column is that of the type’s nearest relative; the plugin was not read for this newer type.',
    },
    {
      to: ['postgres'],
      kinds: 'Map',
      unconfirmed: 'The plugin may send a map as an array of its entries’ strings, not as its own string.',
    },
    {
      into: /\[\]\[\]$/,
      to: ['postgres'],
      unconfirmed: 'That the plugin sends lists of lists as one array is inferred.',
    },
  ];
}

const USE_STRING = { text: 'Give the column the type String or JSON before it reaches the destination.' };

export function plan({ type, basis, notNull, key, ...request }: PlanRequest): Plan {
  const to = targetOf(request.to);
  const source: PgType | undefined = type.kind === 'foreign' ? undefined : type;
  const arrow = type.kind === 'foreign' ? parseArrowType(type.text) : arrowTypeOf(type);
  const witness = (): Witness => (source ? sampleOf(source) : readArrowValue(arrow, sampleJson(arrow)));
  const stepInto = (slot: Slot): Step => (source ? postgresStep(source, slot) : arrowStep(slot));
  const slot = slotOf(to, arrow, { key });
  const { notes = [], unconfirmed } = remarksOn(remarks(arrow, source), contextIn(slot));
  const shared = {
    type: declaredType(slot, notNull || key),
    via: source && [{ label: 'Arrow', text: formatArrow(arrow) }],
    unconfirmed,
    notes,
  };
  const firstStep = source ? [FILES.toArrow] : [];
  if (basis === 'implemented') {
    if (to === 'string') return { ...shared, step: stepInto(slot), evidence: [stringFile(arrow), ...firstStep] };
    if (slot.problem) {
      const cause = { ...slot.problem, reach: 'ordinary', fix: USE_STRING, evidence: TYPE_FILES[to] } as const;
      return { type: null, step: columnRule(cause, witness()), evidence: [cause.evidence], notes };
    }
    const evidence = [TYPE_FILES[to], ...firstStep, WRITE_FILES[to], destinationOf(to).evidence];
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
    asPrinted: documentedForm(arrow),
    step: stepInto(textSlot(to, arrow, 'page')),
    evidence: [PAGE, ...firstStep],
    claims: documentedValues(arrow, source),
    notes: [...notes, ...docsNotes(arrow), ...borrowed],
  };
}
