import type { Setting } from '../tool';
import { SETTINGS } from './settings';

const THROUGH_SUPPORT = 'Only ClickHouse’s support can turn it on.';

/** The settings that the service offers, with what differs from PeerDB's own. */
export const OFFERED: Readonly<Record<string, (setting: Setting) => Partial<Setting>>> = {
  PEERDB_NULLABLE: () => ({
    description: 'ClickPipes calls it "Preserve NULL values from source", and you choose it when you create the pipe.',
  }),
  PEERDB_CLICKHOUSE_UNBOUNDED_NUMERIC_AS_STRING: ({ description }) => ({
    description: `${description} ${THROUGH_SUPPORT}`,
  }),
  PEERDB_CLICKHOUSE_ENABLE_PRIMARY_UPDATE: ({ description }) => ({ description: `${description} ${THROUGH_SUPPORT}` }),
  engine: () => ({ choices: ['ReplacingMergeTree', 'MergeTree'] }),
  enable_time_time64_type: () => ({}),
};

export const CLICKPIPES_SETTINGS = SETTINGS.flatMap((setting) => {
  const changed = OFFERED[setting.name]?.(setting);
  return changed ? [{ ...setting, ...changed }] : [];
});
