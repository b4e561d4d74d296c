import { plainValue } from '../../lib/model/plain';
import { hazardRule } from '../../lib/rules/hazard-rule';
import { HAZARD_IDS, HAZARDS } from '../../lib/rules/hazards';
import { chain, liveRules, print, UNKNOWN } from '../../lib/rules/rule';
import { formatType } from '../../lib/sources/postgres/format-type';
import { sampleOf } from '../../lib/sources/postgres/samples';
import { openPostgres } from '../../lib/sources/postgres/values';
import { ARROW_TYPES } from '../cloudquery/ask';
import { openOracle } from '../support/postgres';
import { generateValues, TEST_TYPES } from '../support/values';
import { meansTheSame } from './meaning';

// What the generic rule suite needs of a source: its types, values of each, and a way to tell that a value is unchanged.

/** A plan for each hazard of the type, so that the catalogue is checked even where no tool uses it. */
function cataloguePlans(type) {
  const at = { kind: 'assumption', label: 'The catalogue' };
  return HAZARD_IDS.flatMap((hazard) => {
    const own = hazardRule({ ...HAZARDS[hazard].typical, hazard, owner: 'catalogue', type, becomes: UNKNOWN, at });
    if (!own.rules.length) return [];
    const step = chain(
      own,
      print((text) => plainValue(type, text)),
    );
    const live = liveRules(step);
    if (!live.length) throw new Error(`The example of ${hazard} fails its own test for ${formatType(type)}.`);
    return [{ plan: { step, evidence: [at] }, rules: () => live, where: 'the catalogue' }];
  });
}

function postgresHarness() {
  let reader;
  let oracle;
  return {
    types: TEST_TYPES,
    async open() {
      reader = await openPostgres();
      oracle = await openOracle();
    },
    close: () => Promise.all([reader.close(), oracle.close()]),
    morePlans: cataloguePlans,
    readBack: (type, readings) =>
      reader.readMany(
        type,
        readings.map(({ text, typed }) => typed ?? text),
      ),
    otherValues: (type) => reader.readMany(type, [sampleOf(type), ...generateValues(type)]),
    isUnchanged: (type, text, arrived) => meansTheSame(type, text && plainValue(type, text), arrived),
    /** For each predicate, whether it holds for each reading. */
    async evaluate(type, predicates, readings) {
      const { rows } = await oracle.query(
        `SELECT ARRAY[${predicates.map((sql) => `coalesce(${sql}, false)`)}]::bool[] AS hits
         FROM (SELECT v::${formatType(type)} AS c, n FROM json_array_elements_text($1) WITH ORDINALITY AS given(v, n) OFFSET 0) AS typed
         ORDER BY n`,
        [readings.map(({ text }) => text)],
      );
      return new Map(predicates.map((sql, index) => [sql, rows.map(({ hits }) => hits[index])]));
    },
  };
}

const MORE_TYPES = { arrow: ARROW_TYPES };

/** For a source that reads its own values. */
function ownHarness(source) {
  const names = new Set([...source.families.flatMap(({ types }) => types), ...(MORE_TYPES[source.id] ?? [])]);
  return {
    types: [...names].map((name) => source.parseType(name, [])),
    readBack: (type, readings) =>
      readings.map((reading) =>
        reading.text === null ? reading : source.readValue(type, reading.typed ?? reading.shown ?? reading.text),
      ),
    otherValues: (type) => source.examples(type).map(({ text }) => source.readValue(type, text)),
    isUnchanged: (_, text, arrived) => (text === null) === (arrived === null),
  };
}

export const harnessOf = (source) => (source.readValue ? ownHarness(source) : postgresHarness());
