import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isSimple, parseGeometry, positionsOf, printEwkb, toEwkt } from '../../lib/model/text/geometry';
import { evaluator, sample } from './oracle';

const evaluate = await evaluator(['postgis']);

function shapes(dimensions) {
  const coordinate = fc.oneof(fc.integer({ min: -9, max: 9 }), fc.double({ noNaN: true, noDefaultInfinity: true }));
  const size = 2 + dimensions.length;
  const position = fc.array(coordinate, { minLength: size, maxLength: size }).map((all) => all.join(' '));
  const list = (item, minLength = 1, maxLength = 3) =>
    fc.array(item, { minLength, maxLength }).map((all) => `(${all})`);
  const ring = fc.tuple(position, position, position).map((all) => `(${[...all, all[0]]})`);
  const named = (name, body) =>
    fc.oneof({ weight: 6, arbitrary: body }, fc.constant('EMPTY')).map((text) => `${name} ${dimensions} ${text}`);
  const [point, line, polygon] = [list(position, 1, 1), list(position, 2), list(ring)];
  const arc = list(position, 3, 3).map((text) => `CIRCULARSTRING ${dimensions} ${text}`);
  const simple = fc.oneof(
    named('POINT', point),
    named('LINESTRING', line),
    named('POLYGON', polygon),
    named('MULTIPOINT', list(point)),
    named('MULTILINESTRING', list(line)),
    named('MULTIPOLYGON', list(polygon)),
  );
  const curved = fc.oneof(
    arc,
    named('COMPOUNDCURVE', list(fc.oneof(arc, line), 1, 1)),
    named('CURVEPOLYGON', polygon),
    named('MULTICURVE', list(fc.oneof(arc, line))),
    named('MULTISURFACE', list(polygon)),
    named('POLYHEDRALSURFACE', list(polygon)),
    named('TRIANGLE', list(ring, 1, 1)),
    named('TIN', list(list(ring, 1, 1))),
  );
  const collection = (item) => named('GEOMETRYCOLLECTION', list(item));
  return fc.oneof(simple, curved, collection(fc.oneof(simple, curved, collection(simple))));
}

const typed = sample(
  fc
    .tuple(fc.constantFrom('', 'SRID=4326;', 'SRID=3857;'), fc.constantFrom('', 'Z', 'M', 'ZM').chain(shapes))
    .map((parts) => parts.join('')),
  400,
);
const rows = await evaluate(typed, {
  hex: 'v::geometry::text',
  bigEndian: `ST_AsHEXEWKB(v::geometry, 'XDR')`,
  srid: 'ST_SRID(v::geometry)',
  flags: 'ST_Zmflag(v::geometry)',
  points: 'ST_NPoints(v::geometry)',
});

test('EWKB is read as PostGIS reads it, in both byte orders', () => {
  for (const { v, hex, bigEndian, srid, flags, points } of rows) {
    const shape = parseGeometry(hex);
    expect([shape.srid, 2 * shape.hasZ + shape.hasM, positionsOf(shape).length], v).toEqual([srid, flags, points]);
    expect(isSimple(shape), v).toBe(!/CIRCULAR|CURVE|SURFACE|TIN |TRIANGLE/.test(v));
    expect(parseGeometry(bigEndian)).toEqual(shape);
  }
});

test('EWKB is written as PostGIS writes it', () => {
  for (const { v, hex } of rows) expect(printEwkb(parseGeometry(hex)), v).toBe(hex);
});

test('PostGIS reads our WKT as the same shape, bit for bit', async () => {
  const again = await evaluate(
    rows.map(({ hex }) => toEwkt(parseGeometry(hex))),
    { hex: 'v::geometry::text' },
  );
  expect(again.map(({ hex }) => hex)).toEqual(rows.map(({ hex }) => hex));
});
