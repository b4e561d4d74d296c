import Papa from 'papaparse';

/** A query's result in PGlite, as a console would save it. */
export async function csvOf(db, sql) {
  const { fields, rows } = await db.query(sql, [], { rowMode: 'array' });
  return `${Papa.unparse([fields.map(({ name }) => name), ...rows])}\r\n`;
}

/** A small recording, for tests of what reads one. */
export function recordingWith(types, overrides = {}) {
  return {
    format: 'typeatlas-recording',
    version: 1,
    tool: { name: 'Acme', version: '2.1', settings: {} },
    source: {},
    destination: { id: 'postgres' },
    date: '2026-01-02',
    types,
    tables: {},
    ...overrides,
  };
}
