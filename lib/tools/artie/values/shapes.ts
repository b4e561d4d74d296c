import { featureAsStored } from '../../../destinations/clickhouse-json';
import { AS_GEOJSON_FEATURE } from '../../../encodings/geojson';
import { jsonbText } from '../../../model/text/jsonb';
import { PARSE_IN_A_VIEW } from '../../../rules/hazards/hazard';
import type { Entry, OwnQuirk } from '../../../rules/quirks';
import { REFUSED } from '../../../rules/rule';
import { FILES } from '../evidence';
import { QUOTING } from '../targets';

/** JSON text, such as GeoJSON, that reaches a JSON column as a string and not as a document. */
export const QUOTED_JSON: OwnQuirk = {
  id: 'quoted-json',
  to: QUOTING,
  verdict: 'reshaped',
  title: 'JSON text arrives as one JSON string',
  message: 'The JSON is quoted once more, so the column holds a string and not an object.',
  becomes: (text) => JSON.stringify(text),
  fix: PARSE_IN_A_VIEW,
  at: ({ to }) => (to === 'parquet' ? FILES.parquet : FILES.staging),
};

export const SHAPES: Entry = {
  types: 'point geometry geography',
  at: FILES.shapes,
  quirks: [
    { hazard: 'point-not-finite', becomes: REFUSED, at: FILES.readerMessages },
    ...AS_GEOJSON_FEATURE,
    { to: ['clickhouse'], onLoad: true, print: featureAsStored },
    { to: ['postgres'], onLoad: true, print: jsonbText },
    QUOTED_JSON,
  ],
  last: true,
};
