import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { listRoutes, routeName } from '../../lib/answers/routes';
import {
  accept,
  auditQuery,
  changesCsv,
  changesMarkdown,
  destinationDdl,
  reviewCatalog,
  reviewChanges,
  reviewCsv,
  reviewJson,
  reviewMarkdown,
} from '../../lib/review';
import {
  csvRow,
  markdownBlock,
  markdownCode,
  markdownText,
  sqlComment,
  terminalText,
} from '../../lib/review/exports/escape';
import { catalogOf, HOSTILE, HOSTILE_NAMES, peerdb, reviewOf, whole } from './support';

const CONTROL = /[^\P{Cc}\n]/u;
const catalog = catalogOf(HOSTILE);

function expectInertMarkdown(text) {
  expect(text).not.toMatch(CONTROL);
  const prose = text.replace(/^(`{3,})sql\n[\s\S]*?\n\1$/gm, '');
  expect(prose.replace(/<\/?(?:details|summary)>/g, '')).not.toContain('<');
  for (const table of prose.split('\n\n').filter((block) => block.startsWith('|'))) {
    const widths = table
      .trim()
      .split('\n')
      .map((line) => line.replaceAll('\\|', '').split('|').length);
    expect(new Set(widths).size).toBe(1);
  }
}

function inertCsv(text) {
  const { data, errors } = Papa.parse(text, { header: true, skipEmptyLines: true, delimiter: ',', newline: '\n' });
  expect(errors).toEqual([]);
  expect(data.flatMap(Object.values).filter((cell) => /^[=+\-@]|[^\P{Cc}\n\r]/u.test(cell))).toEqual([]);
  return data;
}

describe.each(listRoutes().map((route) => [routeName(route), route]))('hostile names on %s', (_, route) => {
  const first = reviewCatalog(catalog, route).causes.slice(0, 1);
  const choices = first.reduce((made, cause) => accept(made, cause, HOSTILE_NAMES.join(' ')), {});
  const review = reviewCatalog(catalog, route, choices);

  it('come back whole from JSON', () => {
    const text = whole(reviewJson(review));
    expect(text).not.toMatch(CONTROL);
    const { columns } = JSON.parse(text).tables.find(({ name }) => name === 'hostile');
    expect(columns.slice(2).map(({ name }) => name)).toEqual(HOSTILE_NAMES);
  });

  it('stay text in CSV, Markdown and the audit', () => {
    const names = inertCsv(whole(reviewCsv(review))).map(({ column }) => column);
    expect(names).toEqual(expect.arrayContaining(['a"b', 'line\nbreak', "'=1+1"]));
    expectInertMarkdown(reviewMarkdown(review, [{ file: '<b>', line: 1, message: HOSTILE_NAMES.join('') }]));
    expect(whole(auditQuery(catalog, route))).not.toMatch(CONTROL);
  });

  it('stay text in the changes', () => {
    const before = {
      ...catalog,
      tables: catalog.tables.map((table) => ({ ...table, columns: table.columns.slice(0, 1) })),
    };
    const report = reviewChanges({ before, after: catalog, renames: [] }, route);
    expect(inertCsv(changesCsv([report])).length).toBe(report.changes.length);
    expectInertMarkdown(changesMarkdown([report]));
  });
});

it('keeps a list of fields all in comments', () => {
  const lines = whole(destinationDdl(catalog, peerdb('elasticsearch'))).split(/[\n\r]/);
  expect(lines.filter((line) => line && (!line.startsWith('--') || line.includes('*/')))).toEqual([]);
});

it('has the fields of the schema contract', () => {
  const problems = [{ file: 'a.sql', line: 3, message: 'Unreadable.' }];
  expect(JSON.parse(whole(reviewJson(reviewOf('CREATE TABLE t (id int PRIMARY KEY, n int)'), problems)))).toMatchObject(
    {
      tables: [
        {
          schema: 'public',
          name: 't',
          primaryKey: ['id'],
          findings: [],
          columns: [
            {
              name: 'id',
              sourceType: 'integer',
              notNull: true,
              verdict: 'exact',
              answers: [{ basis: 'implemented', type: 'Int32' }, { basis: 'documented' }],
            },
            { name: 'n', notNull: false, verdict: 'lossy' },
          ],
        },
      ],
      problems,
    },
  );
});

it('opens the Markdown with the decisions, and folds edge findings', () => {
  const [open, ...folded] = reviewMarkdown(reviewOf('CREATE TABLE t (id int PRIMARY KEY, n numeric)')).split(
    '<details>',
  );
  expect(open).toContain('PEERDB_NULLABLE=true');
  expect(open).not.toContain('NaN');
  expect(folded.join('')).toContain('NaN');
});

it.each([
  [terminalText, 'a\u001b[2J\n\u202e', 'a\\x1b[2J\\n\\u202e'],
  [sqlComment, 'a */ b /*/\nDROP', '-- a * / b / * /\\nDROP'],
  [markdownText, '[x](y) _a_ snake_case <i> a|b', '\\[x\\](y) \\_a\\_ snake_case &lt;i&gt; a\\|b'],
  [markdownText, '- item', '\\- item'],
  [markdownCode, 'a`b', 'a\\`b'],
  [markdownBlock, '```', '````\n```\n````'],
  [csvRow, ['=A1', ' +1', '@x', '-1.5', '-1+2', '', null, 'a,"b"'], `'=A1,' +1,'@x,-1.5,'-1+2,"",,"a,""b"""\n`],
])('escapes case %#', (spell, given, wanted) => {
  expect(spell(given)).toBe(wanted);
});
