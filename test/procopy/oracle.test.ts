import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { variantsOf } from '../../lib/answers/plans';
import { makeRoute } from '../../lib/answers/routes';
import { answerColumn, answerType } from '../../lib/answers/type-answer';
import { answerValue } from '../../lib/answers/value-answer';
import { InputError } from '../../lib/errors';
import { plainValue } from '../../lib/model/plain';
import { isLarge, liveRules, readingOf } from '../../lib/rules/rule';
import { oracle } from '../../lib/sources/oracle';
import { parseType } from '../../lib/sources/postgres/parse-type';
import { openPostgres } from '../../lib/sources/postgres/values';
import { TARGET_SETTING } from '../../lib/tools/procopy/oracle/types';

const route = makeRoute({ from: 'oracle' });
const into = (target = 'auto') => ({ overrides: { target } });
const typeAnswer = (name, target) => answerType(route, oracle.parseType(name), into(target)).answers[0];
const read = (name, typed) => oracle.readValue(oracle.parseType(name), typed);
const arrived = (name, typed, target) =>
  answerValue(route, oracle.parseType(name), read(name, typed), into(target)).answers[0];

describe('types', () => {
  test.each([
    ['varchar2 ( 20  char )', 'VARCHAR2(20 CHAR)'],
    ['VARCHAR2(20 BYTE)', 'VARCHAR2(20)'],
    ['char', 'CHAR(1)'],
    ['national character varying(5)', 'NVARCHAR2(5)'],
    ['number(*, 2)', 'NUMBER(*,2)'],
    ['NUMBER(10,0)', 'NUMBER(10)'],
    ['NUMBER(5,-2)', 'NUMBER(5,-2)'],
    ['numeric(10,2)', 'DECIMAL(10,2)'],
    ['timestamp', 'TIMESTAMP(6)'],
    ['TIMESTAMP (9) WITH TIME ZONE', 'TIMESTAMP(9) WITH TIME ZONE'],
    ['timestamp with local time zone', 'TIMESTAMP(6) WITH LOCAL TIME ZONE'],
    ['INTERVAL DAY (3) TO SECOND (9)', 'INTERVAL DAY(3) TO SECOND(9)'],
    ['interval year to month', 'INTERVAL YEAR(2) TO MONTH'],
    ['"SYS"."XMLTYPE"', 'XMLTYPE'],
    ['VARRAY(5) OF NUMBER', 'VARRAY'],
  ])('%s is %s', (given, text) => {
    expect([oracle.parseType(given).text, oracle.parseType(text).text]).toEqual([text, text]);
  });

  test.each([
    ['NUMBR', 'Did you mean NUMBER?'],
    ['NUMBER(39)', 'from 1 to 38'],
    ['TIMESTAMP(10)', 'from 0 to 9'],
    ['DATE(3)', 'not an Oracle type'],
    ['constructor', 'not an Oracle type'],
  ])('%s is refused', (given, message) => expect(() => oracle.parseType(given)).toThrow(message));

  const zones = [0, 3, 6, 9].flatMap((digits) => [`TIMESTAMP(${digits})`, `TIMESTAMP(${digits}) WITH TIME ZONE`]);
  test.each([
    [['VARCHAR2(8)', 'NVARCHAR2(8)', 'CHAR(8)', 'NCHAR(8)'], 'string', 'text, char(8), varchar(8), bool'],
    [['LONG'], 'string', 'text, bpchar, varchar, bool'],
    [['CLOB', 'NCLOB'], 'string', 'dbms_lob.clob, text'],
    [
      ['BINARY_DOUBLE'],
      'float64',
      'real, double precision, smallint, integer, bigint, numeric, smallserial, serial, bigserial',
    ],
    [['FLOAT', 'DEC', 'DECIMAL', 'NUMBER'], 'Decimal', 'numeric'],
    [['BINARY_FLOAT'], 'float32', 'real'],
    [['DATE'], 'time.Time', 'timestamp'],
    [zones, 'time.Time', 'timestamp, timestamptz'],
    [['LONG RAW', 'BLOB', 'RAW', 'RAW(16)', 'RAW(32)'], '[]byte', 'sfile, dbms_lob.blob, bytea'],
    [['BFILE'], 'model.BFile', 'bfile'],
    [['BOOLEAN'], 'bool', 'bool'],
    [['INTERVAL', 'INTERVAL YEAR TO MONTH', 'INTERVAL DAY TO SECOND'], 'model.Interval', 'interval'],
  ])('the page’s row for %j', (names, go, targets) => {
    for (const name of names) {
      const choices = TARGET_SETTING.choicesFor(oracle.parseType(name));
      const answers = (choices.length ? choices : ['auto']).map((target) => typeAnswer(name, target));
      expect(answers.map(({ type }) => type).join(', ')).toBe(targets);
      expect(answers[0].via).toEqual([{ label: 'Go', text: go }]);
    }
  });

  test.each(
    `VARCHAR,NVARCHAR,STRING,ROWID,UROWID,DOUBLE PRECISION,REAL,INT,INTEGER,SMALLINT,BINARY_INTEGER,PLS_INTEGER,XMLTYPE,VARRAY,\
TIMESTAMP WITH LOCAL TIME ZONE`.split(','),
  )('%s is supported and not mapped', (name) => {
    const { type, verdict, findings } = typeAnswer(name);
    expect([type, verdict, findings[0].message]).toEqual([
      null,
      'unknown',
      expect.stringContaining('supports the type'),
    ]);
  });

  test('a target that the page does not allow is not taken, and a serial refuses NULL', () => {
    expect(typeAnswer('NUMBER', 'bigint')).toMatchObject({
      type: 'numeric',
      notes: [expect.stringContaining('not allow')],
    });
    expect(answerColumn(route, oracle.parseType('BINARY_DOUBLE'), into('serial')).verdict).toBe('fails');
  });
});

describe('values', () => {
  test.each([
    ['NUMBER(6,1)', '123.89', '123.9'],
    ['NUMBER(6,-2)', '123.89', '100'],
    ['NUMBER(4,5)', '.000127', '0.00013'],
    ['NUMBER(2,5)', '1.2e-4', '0.00012'],
    ['FLOAT(5)', '123.45', '120'],
    ['DECIMAL', '2.5', '3'],
    ['CHAR(4)', 'é', 'é  '],
    ['CHAR(4 CHAR)', 'é', 'é   '],
    ['RAW(2)', 'fab', '0x0FAB'],
    ['DATE', '05-mar-2024', '2024-03-05 00:00:00'],
    ['TIMESTAMP', '05-MAR-2024 12.07.09.500000 AM', '2024-03-05 00:07:09.5'],
    ['TIMESTAMP(3)', "TIMESTAMP '2023-12-31 23:59:59.9996'", '2024-01-01 00:00:00'],
    ['TIMESTAMP WITH TIME ZONE', '2024-03-05T01:00:00-8:00', '2024-03-05 01:00:00 -08:00'],
    ['INTERVAL DAY TO SECOND(0)', "INTERVAL '1 23:59:59.5' DAY TO SECOND", '+02 00:00:00'],
  ])('%s stores %s as %s', (name, typed, text) => expect(read(name, typed).text).toBe(text));

  test.each([
    ['NUMBER(3,2)', '123.89'],
    ['NUMBER(3)', '999.5'],
    ['NUMBER', '1e999999999'],
    ['NUMBER', 'NaN'],
    ['VARCHAR2(3)', 'éé'],
    ['RAW(1)', '0000'],
    ['BINARY_FLOAT', '1e39'],
    ['DATE', '1900-02-29'],
    ['DATE', '05-MAR-24'],
    ['TIMESTAMP WITH TIME ZONE', '2024-03-31 02:30:00 Europe/Paris'],
    ['TIMESTAMP WITH TIME ZONE', '2024-03-05 02:30:00 Mars/Olympus'],
    ['INTERVAL YEAR TO MONTH', '100-0'],
  ])('%s refuses %s', (name, typed) => expect(() => read(name, typed)).toThrow(InputError));

  test.each([
    ['TIMESTAMP(9)', '2024-03-05 14:07:09.123456789', 'auto', '2024-03-05T14:07:09.123456', 'lossy'],
    ['TIMESTAMP(9)', '2024-03-05 14:07:09.123456', 'auto', '2024-03-05T14:07:09.123456', 'exact'],
    ['TIMESTAMP', '2024-03-05 14:07:09', 'timestamptz', undefined, 'unknown'],
    ['DATE', '1500-02-29', 'auto', undefined, 'unknown'],
    ['INTERVAL DAY TO SECOND', '0 00:00:01.234567', 'auto', '00:00:01.234', 'lossy'],
    ['INTERVAL YEAR(9) TO MONTH', '999999999-0', 'auto', undefined, 'fails'],
    ['VARCHAR2(5)', '', 'auto', null, 'reshaped'],
    ['VARCHAR2(5)', 'a\0', 'auto', undefined, 'fails'],
    ['VARCHAR2(5)', 'ab', 'char(n)', 'ab   ', 'reshaped'],
    ['CHAR(1)', 'Y', 'bool', undefined, 'unknown'],
    ['BINARY_DOUBLE', '1e300', 'real', undefined, 'fails'],
    ['BINARY_DOUBLE', '16777217', 'real', '16777216', 'lossy'],
    ['BINARY_DOUBLE', '0.5', 'integer', '0', 'lossy'],
    ['BINARY_DOUBLE', 'NaN', 'integer', undefined, 'fails'],
    ['BINARY_DOUBLE', '32768', 'smallint', undefined, 'fails'],
    ['BINARY_DOUBLE', '1e21', 'numeric', `1${'0'.repeat(21)}`, 'exact'],
    ['BFILE', 'DOCS/it’s.pdf', 'auto', '{"alias":"DOCS","filename":"it’s.pdf"}', 'reshaped'],
  ])('%s %j into %s', (name, typed, target, value, verdict) => {
    const answer = arrived(name, typed, target);
    expect([answer.value, answer.verdict]).toEqual([value, verdict]);
  });

  test('an interval shows its Go structure', () => {
    const fields = JSON.parse(arrived('INTERVAL DAY TO SECOND', '-3 04:05:06.78').details[0].text);
    expect(fields).toEqual({
      Years: 0,
      Months: 0,
      Days: 3,
      Hours: 4,
      Minutes: 5,
      Seconds: 6,
      Milliseconds: 780,
      Sign: -1,
    });
  });

  const awkward = [
    'CHAR',
    'VARCHAR2(1)',
    'NUMBER(1,1)',
    'NUMBER(2,-3)',
    'RAW(1)',
    'TIMESTAMP(7)',
    'INTERVAL DAY(0) TO SECOND(4)',
  ];
  test.each([...oracle.families.flatMap(({ types }) => types), ...awkward])(
    '%s takes its examples and witnesses',
    (name) => {
      const type = oracle.parseType(name);
      for (const target of ['auto', ...TARGET_SETTING.choicesFor(type)]) {
        const [{ plan }] = variantsOf(route, type, into(target));
        const live = liveRules(plan.step);
        expect(live.map(({ id }) => id)).toEqual(plan.step.rules.map(({ id }) => id));
        const witnesses = live.flatMap((rule) => rule.witnesses.filter((each) => !isLarge(each))).map(readingOf);
        for (const { text } of witnesses.filter((each) => each.text !== null)) expect(read(name, text).text).toBe(text);
        for (const { text } of oracle.examples(type)) {
          const { verdict, value } = arrived(name, text, target);
          if (verdict === 'fails' || verdict === 'unknown') expect(value).toBeUndefined();
          if (verdict === 'exact' || verdict === 'reshaped') expect(value).toBeDefined();
        }
      }
    },
  );
});

describe('against a real Postgres', () => {
  let postgres;
  beforeAll(async () => {
    postgres = await openPostgres();
  });
  afterAll(() => postgres.close());

  test.each([
    ...[
      '2024-07-05 14:07:09.5 Europe/Paris',
      '2024-10-27 02:30:00 Europe/Paris',
      '1960-01-01 00:00:00 America/St_Johns',
      '2024-01-01 00:00:00 +05:45',
    ].map((text) => ['TIMESTAMP WITH TIME ZONE', text, 'timestamptz', text]),
    ['INTERVAL YEAR TO MONTH', '-1-1', 'interval', '13 months ago'],
    ['INTERVAL YEAR(9) TO MONTH', '178956970-7', 'interval', '2147483647 months'],
    ['INTERVAL DAY TO SECOND', '-1 02:00:00.5', 'interval', '1 day 2 hours 0.5 seconds ago'],
    ['INTERVAL DAY TO SECOND', '0 0:0:0', 'interval', '0'],
  ])('%s %s', async (name, typed, target, same) => {
    const type = parseType(target);
    expect(arrived(name, typed).value).toBe(plainValue(type, (await postgres.read(type, same)).text));
  });
});

describe('values as Oracle’s own tools write them', () => {
  test('a year of two digits is not guessed', () => expect(() => read('DATE', '31-DEC-45')).toThrow('its century'));

  test.each([
    ['TIMESTAMP', '05-MAR-2024 02.07.09.500000 PM', '2024-03-05T14:07:09.5'],
    ['DATE', "'2024-01-02'", '2024-01-02T00:00:00'],
    ['VARCHAR2(5)', "''", null],
    ['INTERVAL DAY TO SECOND', "INTERVAL '1.25' SECOND", '00:00:01.25'],
    ['INTERVAL DAY TO SECOND', "interval '-90' minute", '-01:30:00'],
    ['INTERVAL DAY TO SECOND', "INTERVAL '4 5:12' DAY TO MINUTE", '4 days 05:12:00'],
    ['INTERVAL DAY TO SECOND', "INTERVAL '25:30' HOUR(3) TO MINUTE", '1 day 01:30:00'],
    ['INTERVAL YEAR TO MONTH', "INTERVAL '300' MONTH(3)", '25 years'],
    ['INTERVAL YEAR TO MONTH', "INTERVAL '4' YEAR", '4 years'],
  ])('%s %s arrives as %s', (name, typed, value) => expect(arrived(name, typed).value).toBe(value));

  test.each([
    "INTERVAL '1:60' HOUR TO MINUTE",
    "INTERVAL '1.5' DAY",
    "INTERVAL '1 2' MONTH TO DAY",
    "INTERVAL '1' YEAR",
  ])('%s is no interval of days', (typed) => expect(() => read('INTERVAL DAY TO SECOND', typed)).toThrow(InputError));
});
