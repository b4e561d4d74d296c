import { textColumn } from '../../../destinations/columns/text';
import type { PgType } from '../../../model/types';
import { chain, rule, type Step, UNCHANGED, UNKNOWN } from '../../../rules/rule';
import { sampleOf } from '../../../sources/postgres/samples';
import { unlessChangedFirst } from '../../silence';
import { FILES } from '../evidence';
import type { Shape } from '../kinds';
import { isText, type Leg, store } from '../leg';
import { overLongText } from './long';

export const DOMAIN_DOUBT = 'PeerDB does not resolve domains: this rests on which type Postgres reports in each phase.';

/** What the column makes of Postgres's text for a scalar, where that can be told. */
function fromText(leg: Leg, { kind }: Shape, type: PgType): Step | undefined {
  // Each merge decodes a bytea column from base64, which this text is not.
  if (kind === 'bytes' && leg.to !== 'elasticsearch') return undefined;
  if (isText(leg)) return chain(overLongText(leg, type), textColumn(leg.destination, type));
  if (leg.to === 'postgres') return store(leg, type);
  if (leg.to === 'elasticsearch') return /^int\d/.test(kind) ? UNCHANGED : undefined;
  const cast =
    kind === 'time' ? /^time/i.test(leg.column) : /^(?:int\d|float|numeric|uuid|date|timestamp|json)/.test(kind);
  return cast ? unlessChangedFirst(store(leg, type), DOMAIN_DOUBT) : undefined;
}

/** The change stream names the domain and not its base type, so the value travels as Postgres's text. */
export function domainInCdc(leg: Leg, shape: Shape, type: PgType): Step {
  return (
    (!shape.array && fromText(leg, shape, type)) ||
    rule({
      id: 'peerdb.domain-as-text',
      title: 'A domain’s values are sent as text in CDC',
      verdict: 'unknown',
      reach: 'ordinary',
      message: `In CDC a domain’s value is sent as Postgres’s text, and it is not known what the ${leg.destination.name} column makes of that.`,
      witness: sampleOf(type),
      becomes: UNKNOWN,
      fix: { text: 'Give the column the domain’s base type in the source.' },
      evidence: FILES.stream,
      unconfirmed: DOMAIN_DOUBT,
    })
  );
}
