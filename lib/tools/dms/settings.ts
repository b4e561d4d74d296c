import { switchSetting, wholeNumberSetting } from '../settings';
import type { Setting } from '../tool';

export const SETTINGS: readonly Setting[] = [
  wholeNumberSetting(
    'LobMaxSize',
    'The size in kB at which text, JSON, arrays and bytea are cut. Redshift allows up to 63.',
    32,
    102_400,
  ),
  switchSetting('FailTasksOnLobTruncation', 'The task fails on a value over LobMaxSize, and does not cut it.'),
  wholeNumberSetting('unboundedVarcharMaxSize', 'The size in bytes of a varchar without a length.', 8000, 10_485_760),
  { ...switchSetting('MapBooleanAsBoolean', 'A boolean stays a boolean. Set it on both endpoints.'), to: ['redshift'] },
  { ...switchSetting('Emptyasnull', 'Redshift loads an empty string as NULL.'), to: ['redshift'] },
  { ...switchSetting('CaseSensitiveNames', 'Names keep their capital letters.'), to: ['redshift'], scope: 'table' },
  {
    ...switchSetting('ParquetTimestampInMillisecond', 'Timestamps keep milliseconds, not microseconds.'),
    to: ['parquet'],
  },
];
