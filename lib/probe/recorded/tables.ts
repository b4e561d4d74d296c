import type { TableTests } from '../../model/recording';
import type { Cause, Evidence } from '../../rules/cause';
import type { Verdict } from '../../rules/verdict';
import { defineColumns } from '../../tools/definitions';
import { replicationKey } from '../../tools/keys';
import { type StatedFinding, tableFindings } from '../../tools/table-findings';
import type { RouteNote, StoredRows, TableFinding, TablePlan, TableRequest } from '../../tools/tool';
import { shown } from './arrivals';

type TestName = keyof TableTests;
type Outcome<Name extends TestName> = NonNullable<TableTests[Name]>['outcome'];

interface Wording<Name extends TestName> {
  readonly title: string;
  /** The end of a sentence for each outcome of the test's own. */
  readonly outcomes: Readonly<Record<Exclude<Outcome<Name>, 'missing' | 'stopped'>, string>>;
}

const UPDATES = {
  replaced: 'the new row replaced the old one',
  'both-versions': 'the old row stayed beside the new one',
  ignored: 'the update did not arrive',
};
const NAMES = { kept: 'every name was kept', renamed: 'some names were changed', lost: 'a column was lost' };

const WORDING: { readonly [Name in TestName]-?: Wording<Name> } = {
  keyless: {
    title: 'A table without a key',
    outcomes: { kept: 'every row arrived', 'duplicates-merged': 'two equal rows arrived as one' },
  },
  keylessUpdate: { title: 'An update without a key', outcomes: UPDATES },
  columnNames: { title: 'Odd column names', outcomes: NAMES },
  collidingNames: { title: 'Column names that differ only in case or punctuation', outcomes: NAMES },
  tableName: { title: 'An odd table name', outcomes: { kept: 'the name was kept', renamed: 'the name was changed' } },
  update: { title: 'An update', outcomes: UPDATES },
  unchangedLargeValue: {
    title: 'A large value that an update leaves unchanged',
    outcomes: { kept: 'the value was kept', lost: 'the value was lost', ignored: 'the update did not arrive' },
  },
  keyUpdate: {
    title: 'An update of the key',
    outcomes: {
      'old-row-removed': 'the row moved to its new key',
      'old-row-marked': 'the row with the old key stayed, marked as deleted',
      'old-row-kept': 'the row with the old key stayed, with no mark that we recognize',
      ignored: 'the update did not arrive',
    },
  },
  delete: {
    title: 'A delete',
    outcomes: {
      removed: 'the row was removed',
      marked: 'the row stayed, marked as deleted',
      ignored: 'the row stayed, with no mark that we recognize',
    },
  },
  addColumn: {
    title: 'An added column',
    outcomes: {
      filled: 'old rows got its default',
      'old-rows-empty': 'it arrived, but old rows did not get its default',
      ignored: 'it did not arrive',
    },
  },
  renameColumn: {
    title: 'A renamed column',
    outcomes: {
      renamed: 'old and new rows have their values under the new name',
      'both-columns': 'only new rows have values under the new name',
      ignored: 'the new name did not arrive',
    },
  },
  retypeColumn: {
    title: 'An integer column changed to double precision',
    outcomes: {
      kept: '1.25 arrived unchanged',
      changed: '1.25 arrived changed',
      ignored: 'the new row did not arrive',
    },
  },
};

const FIRST_COPY: readonly TestName[] = ['keyless', 'columnNames', 'collidingNames', 'tableName'];

function describeTest(tests: TableTests, name: TestName): string {
  const { outcome, detail, arrived = {} } = tests[name] ?? {};
  if (outcome === undefined) return 'this was not measured';
  if (outcome === 'stopped') return `it stopped the pipeline (${detail})`;
  if (outcome === 'missing') return 'no row of the table arrived';
  const changes = Object.entries(arrived).flatMap(([before, after]) =>
    before === after ? [] : `${before} → ${after ?? 'nothing'}`,
  );
  const particulars = [
    ...(detail === undefined || outcome === 'kept' ? [] : [`it arrived as ${shown(detail)}`]),
    ...changes,
  ];
  const outcomes: Readonly<Record<string, string>> = WORDING[name].outcomes;
  return `${outcomes[outcome]}${particulars.length ? ` (${particulars.join(', ')})` : ''}`;
}

export interface TestResult {
  readonly test: TestName;
  readonly title: string;
  /** What happened, as a sentence that begins with the title. */
  readonly message: string;
}

const resultOf = (tests: TableTests, test: TestName): TestResult => {
  const { title } = WORDING[test];
  return { test, title, message: `${title}: ${describeTest(tests, test)}.` };
};

/** What a recording says about keys, names and changes, in words. */
export function testResults(tests: TableTests): TestResult[] {
  return (Object.keys(WORDING) as TestName[]).filter((test) => tests[test]).map((test) => resultOf(tests, test));
}

/** The outcomes that need no warning, because the destination then matches the source. */
const HARMLESS = /^(?:kept|replaced|removed|old-row-removed|filled)$/;

export function recordedNotes(tests: TableTests, evidence: Evidence): RouteNote[] {
  const isNoted = ({ test }: TestResult): boolean =>
    !HARMLESS.test(tests[test]?.outcome ?? '') && !(test === 'renameColumn' && tests[test]?.outcome === 'renamed');
  return testResults(tests)
    .filter(isNoted)
    .map(({ test, title, message }) => ({
      id: `recording.${test}`,
      title,
      message,
      evidence,
      cdcOnly: !FIRST_COPY.includes(test),
    }));
}

function verdictOf(outcome: string | undefined): Verdict {
  if (outcome === undefined) return 'unknown';
  return outcome === 'missing' || outcome === 'stopped' ? 'fails' : 'lossy';
}

function keylessFinding(tests: TableTests, cdc: boolean, evidence: Evidence): StatedFinding | false {
  const [test] = [
    ...(tests.keyless?.outcome === 'kept' ? [] : (['keyless'] as const)),
    // The probe's table has REPLICA IDENTITY FULL, without which Postgres refuses the update.
    ...(!cdc || tests.keylessUpdate?.outcome === 'replaced' ? [] : (['keylessUpdate'] as const)),
  ];
  if (!test) return false;
  const { message } = resultOf(tests, test);
  return { title: 'The table has no key', verdict: verdictOf(tests[test]?.outcome), message, evidence };
}

/** The probe shows what happened to a few odd names, which does not settle what happens to others. */
function nameFindings({ table }: TableRequest, tests: TableTests, evidence: Evidence): TableFinding[] {
  const columns = table.columns
    .map(({ name }) => name)
    .filter((name) => !/^[a-z_][a-z0-9_]*$/i.test(name) || /[a-z][A-Z]/.test(name));
  const outcome = tests.columnNames?.outcome;
  if (!columns.length || outcome === 'kept') return [];
  const cause: Cause = {
    id: 'recording.odd-names',
    title: 'Odd column names may not be kept',
    verdict: outcome === 'renamed' ? 'reshaped' : 'unknown',
    reach: 'ordinary',
    message: resultOf(tests, 'columnNames').message,
    fix: { text: 'Check what these columns are called in the destination.' },
    evidence,
  };
  return [{ cause, columns }];
}

/** A recording does not name the tool's own columns, so it cannot say which of them orders versions or marks a delete. */
function storedRows({ update, delete: deleted }: TableTests): StoredRows {
  const replaced = update?.outcome === 'replaced' ? 'replaced' : 'unknown';
  return {
    updates: update?.outcome === 'both-versions' ? { newest: [] } : replaced,
    deletes: deleted?.outcome === 'removed' || deleted?.outcome === 'ignored' ? deleted.outcome : 'unknown',
  };
}

export function recordedTable(request: TableRequest, tests: TableTests, evidence: Evidence): TablePlan {
  const { table, whole, cdc } = request;
  const large = tests.unchangedLargeValue;
  const becomes = shown(large?.detail ?? null);
  const unsettled = {
    title: 'We don’t know whether updates keep large values (TOAST)',
    verdict: 'unknown',
    message: resultOf(tests, 'unchangedLargeValue').message,
  } as const;
  const findings = tableFindings(request, {
    tool: 'recording',
    key: 'primary',
    noKey: keylessFinding(tests, cdc, evidence),
    generated: { evidence: { kind: 'assumption', label: 'The probe has no generated column' }, verdict: 'unknown' },
    unchangedToast:
      large?.outcome !== 'kept' &&
      (large?.outcome === 'lost'
        ? { becomes, erasedAs: [large.detail ?? null], evidence }
        : { becomes: 'an unknown value', evidence, ...unsettled }),
  });
  return {
    definition: {
      schema: table.schema,
      name: table.name,
      columns: defineColumns(request, ({ name }, type) => ({ name, type })),
    },
    identity: replicationKey(whole),
    rows: storedRows(tests),
    findings: [...findings, ...nameFindings(request, tests, evidence)],
    caveat:
      'A recording holds only the types of columns, so the names are the source’s and the tool’s own columns are left out.',
  };
}
