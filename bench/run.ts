// Prints each speed target as a ratio. Words on the command line choose among the benchmarks: `npm run bench -- rows`.
import '../lib/tools/all';
import { availableParallelism } from 'node:os';
import { loadParser } from '../lib/sources/postgres/ddl';
import { choose } from '../lib/suggest';
import { audit } from './audit';
import { firstLoad } from './first-load';
import { largeDump } from './large-dump';
import { largeRows } from './large-rows';
import type { Row } from './measure';
import { besideATranspiler, besideTheParser, growth } from './schemas';
import { inference, rows } from './values';
import { verify } from './verify';

const BENCHMARKS = new Map<string, () => AsyncGenerator<Row>>([
  ['parser', besideTheParser],
  ['transpiler', besideATranspiler],
  ['growth', growth],
  ['dump', largeDump],
  ['rows', rows],
  ['memory', largeRows],
  ['inference', inference],
  ['audit', audit],
  ['verify', verify],
  ['load', firstLoad],
]);

const all = [...BENCHMARKS.keys()];
const chosen = process.argv.slice(2).map((word) => choose('benchmark', word, all));
const figure = (n: number): string => n.toLocaleString('en-US', { maximumSignificantDigits: 3 });

await loadParser();
console.log(`Node ${process.version}, ${process.platform} ${process.arch}, ${availableParallelism()} cores\n`);
console.log('| What | Ours | Beside | Ratio | Target |\n| --- | --- | --- | --- | --- |');
for (const name of chosen.length ? chosen : all) {
  for await (const { what, ours, beside, unit, most } of BENCHMARKS.get(name)?.() ?? []) {
    const target = `at most ${most}${ours / beside > most ? ': **missed**' : ''}`;
    console.log(
      `| ${what} | ${figure(ours)} ${unit} | ${figure(beside)} ${unit} | ${(ours / beside).toFixed(2)} | ${target} |`,
    );
  }
}
