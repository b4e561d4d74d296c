import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { Dialect, transpile } from '@polyglot-sql/sdk';
import { parseSync } from 'libpg-query';
import { makeRoute } from '../lib/answers/routes';
import type { Catalog, SourceFile } from '../lib/model/catalog';
import { type Review, reviewCatalog } from '../lib/review';
import { forgetProfiles } from '../lib/review/profiles';
import { readSchema } from '../lib/sources/postgres/ddl';
import type { Route } from '../lib/tools/tool';
import { generateSchema } from './generate';
import { type Row, race, retained } from './measure';

const CORPUS = '../shared/corpus';
const SIZES = [2000, 20_000, 200_000];
/** The target beside the parser holds from this many characters. */
const SMALLEST_DUMP = 50_000;

const columns = (n: number): string => `${n.toLocaleString('en-US')} columns`;
const withoutPsql = (text: string): string => text.replace(/^\\.*$/gm, '');

export interface Analysis {
  readonly catalog: Catalog;
  readonly review: Review;
}

function readAndReview(files: readonly SourceFile[], route: Route): Analysis {
  const { catalog, problems } = readSchema(files);
  if (problems.length) throw new Error(`The benchmark's schema was not read in full: ${problems[0]?.message}`);
  return { catalog, review: reviewCatalog(catalog, { ...route }) };
}

/** A first analysis: the code is warm, but no answer is left from an earlier run. */
export function analyse(text: string): Analysis {
  forgetProfiles();
  return readAndReview([{ name: 'schema.sql', text }], makeRoute());
}

function corpus(): [name: string, text: string][] {
  if (!existsSync(CORPUS)) {
    console.error(`${CORPUS} is not there, so only generated schemas are measured.`);
    return [];
  }
  const names = readdirSync(CORPUS).filter((name) => name.endsWith('.tsv'));
  return names
    .map((name) => name.replace('.tsv', '.sql'))
    .map((name) => [name, readFileSync(`${CORPUS}/${name}`, 'utf8')]);
}

export async function* besideTheParser(): AsyncGenerator<Row> {
  const files = corpus();
  if (files.length) {
    const plain = files.map(([, text]) => withoutPsql(text));
    const times = await race(
      () => files.map(([, text]) => analyse(text)),
      () => plain.map((text) => parseSync(text)),
    );
    yield { what: 'Read and review the whole corpus, beside libpg-query parsing it', ...times, most: 1.5 };
  }
  const dumps = files.filter(([, text]) => text.length >= SMALLEST_DUMP);
  for (const [name, text] of [...dumps, ...SIZES.map((n) => [columns(n), generateSchema(n)] as const)]) {
    const plain = withoutPsql(text);
    const times = await race(
      () => analyse(text),
      () => parseSync(plain),
      text.length > 1e7 ? 3 : 7,
    );
    yield { what: `Read and review ${name}, beside libpg-query parsing it`, ...times, most: 1.5 };
  }
}

export async function* besideATranspiler(): AsyncGenerator<Row> {
  const convert = (sql: string): boolean => transpile(sql, Dialect.PostgreSQL, Dialect.ClickHouse).success;
  const statements = withoutPsql(generateSchema(2000)).split(/(?<=;)\n\n/);
  const text = statements.filter(convert).join('\n\n');
  if (!convert(text)) throw new Error('The transpiler refuses the statements together.');
  const times = await race(
    () => analyse(text),
    () => convert(text),
  );
  yield {
    what: `The same on ${columns(2000)}, beside @polyglot-sql/sdk (the statements that it accepts)`,
    ...times,
    most: 0.5,
  };
}

export async function* growth(): AsyncGenerator<Row> {
  for (const n of SIZES.slice(1)) {
    const [large, small] = [generateSchema(n), generateSchema(n / 10)];
    const what = `${columns(n)}, beside a tenth of them`;
    yield {
      what: `Time for ${what}`,
      ...(await race(
        () => analyse(large),
        () => analyse(small),
        5,
      )),
      most: 12,
    };
    yield {
      what: `Heap kept for ${what}`,
      ours: retained(() => analyse(large), 3),
      beside: retained(() => analyse(small), 3),
      unit: 'MB',
      most: 12,
    };
  }
}
