import { flaggedDeletes } from '../table-findings';
import type { RouteNote, Tool } from '../tool';
import { FILES, SOURCE } from './evidence';
import { onlyAppends } from './tables';
import { typeEvidence } from './targets';
import { UNAVAILABLE } from './values/placeholder';

export const routeNotes: Tool['notes'] = ({ to, settings }) => {
  const history = settings.mode === 'history';
  const notes: (RouteNote | false)[] = [
    {
      id: 'artie.open-source',
      title: 'Open-source code',
      message:
        'Types follow Artie’s open-source Reader, which takes snapshots, paired with a newer Transfer; the hosted service and its change stream may differ.',
      evidence: SOURCE,
    },
    {
      id: 'artie.schema-decides',
      title: 'The declared type decides',
      message:
        'From Postgres the declared type decides, not the first value as Artie’s docs say, so text that looks like JSON or a date stays text.',
      evidence: FILES.inference,
    },
    {
      id: 'artie.name-case',
      title: to === 'snowflake' ? 'Names are in upper case' : 'Column names are in lower case',
      message: to === 'snowflake' ? 'Every name is written in upper case.' : 'Column names are written in lower case.',
      evidence: FILES.names,
    },
    !onlyAppends(to, settings) && {
      id: 'artie.toast-kept',
      title: 'Unchanged large values are kept',
      message: `An update that leaves a large value alone keeps the stored one; ${UNAVAILABLE} arrives only if the row is not there yet.`,
      evidence: FILES.buffer,
      cdcOnly: true,
    },
    to === 'clickhouse' &&
      !history && {
        id: 'artie.clickhouse-final',
        title: 'Query with FINAL',
        message: 'Each change is a new row and a delete is a flag in __artie_delete, so query with FINAL.',
        evidence: typeEvidence({ to }),
        cdcOnly: true,
      },
    (history || to === 'parquet') && {
      id: 'artie.appends',
      title: 'Changes are appended',
      message: 'Changes are added as new rows, so a row’s latest version is yours to pick.',
      evidence: FILES.buffer,
      cdcOnly: true,
    },
    !onlyAppends(to, settings) &&
      settings.softDelete === 'true' &&
      flaggedDeletes('artie', '__artie_delete', FILES.buffer),
  ];
  return notes.filter((note) => note !== false);
};
