import { NULL_INTO_BIGQUERY_ARRAY } from '../../destinations/bigquery';
import { nullIntoClickHouse } from '../../destinations/clickhouse';
import type { PgType } from '../../model/types';
import type { Fix } from '../../rules/cause';
import { assuming, nullRule, type Step, UNCHANGED } from '../../rules/rule';
import type { PlanRequest, Settings } from '../tool';
import { nullable } from './column-types';
import { FILES } from './evidence';
import { TYPE_SYSTEM_PG } from './leg';

const MAKE_NULLABLE: Fix = {
  text: 'Set PEERDB_NULLABLE=true before you create the mirror.',
  setting: { name: 'PEERDB_NULLABLE', value: 'true' },
  override: { name: 'nullable_enabled', value: 'true' },
  cost: 'A Nullable column takes a little more space and is a little slower to scan.',
};

const KEEP_A_FLAG: Fix = { text: 'If NULL and empty mean different things, keep that in a boolean column too.' };

/** PeerDB's tests cover a NULL date in CDC only. */
export const LOADED_FROM_AVRO =
  'A real ClickHouse does this to an Avro file; that PeerDB’s snapshot reaches the column in the same way is inferred.';

function clickhouseFix(column: string, array: boolean, settings: Settings): Fix {
  if (array) return KEEP_A_FLAG;
  if (!settings.destination_type) return MAKE_NULLABLE;
  const value = nullable(column);
  return { text: `Set destination_type to ${value}.`, override: { name: 'destination_type', value } };
}

/** What the whole column makes of NULL. `array` says that PeerDB treats it as one, whatever its type there. */
export function nullStep(column: string, type: PgType, array: boolean, { to, phase, settings }: PlanRequest): Step {
  if (to === 'clickhouse') {
    const step = nullIntoClickHouse(column, type, clickhouseFix(column, array, settings), phase !== 'cdc');
    return column === 'Date32' && phase === 'snapshot' ? assuming(step, LOADED_FROM_AVRO) : step;
  }
  if (to === 'bigquery') return column.startsWith('ARRAY') ? NULL_INTO_BIGQUERY_ARRAY : UNCHANGED;
  if (!array || phase !== 'cdc' || to === 'elasticsearch') return UNCHANGED;
  if (to === 'postgres') {
    return nullRule({
      id: 'peerdb.null-array',
      title: 'A NULL array becomes an empty one',
      verdict: 'lossy',
      reach: 'ordinary',
      message: 'In CDC a NULL array arrives as an empty one.',
      becomes: '[]',
      fix: TYPE_SYSTEM_PG,
      evidence: FILES.postgresMerge,
    });
  }
  return nullRule({
    id: 'peerdb.null-array-as-json',
    title: 'A NULL array becomes JSON null',
    verdict: 'reshaped',
    reach: 'ordinary',
    message: 'In CDC a NULL array arrives as JSON null, which IS NULL does not find.',
    becomes: 'null',
    fix: { text: 'Test it with IS_NULL_VALUE too.' },
    evidence: FILES.snowflakeMerge,
    unconfirmed: 'It is inferred from the merge statement.',
  });
}
