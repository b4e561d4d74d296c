import { makeRoute } from '../../lib/answers/routes';
import { packCatalog } from '../../lib/links/catalog';
import { VERIFY_DEFAULTS, type VerifyState } from '../../lib/links/verify-state';
import type { Table } from '../../lib/model/catalog';
import { base } from '../../lib/model/types';

const ORDERS: Table = {
  schema: 'public',
  name: 'orders',
  columns: [
    { name: 'id', type: base('int8'), notNull: true },
    { name: 'total', type: base('numeric', { precision: 12, scale: 2 }), notNull: true },
    { name: 'discount', type: base('int4'), notNull: false },
    { name: 'valid_until', type: base('timestamp'), notNull: true },
  ],
  primaryKey: ['id'],
  replicaIdentity: { kind: 'default' },
  uniqueKeys: [],
};

export function example(): VerifyState {
  return {
    ...VERIFY_DEFAULTS,
    review: {
      catalog: packCatalog({ from: 'postgres', tables: [ORDERS], types: [] }),
      route: makeRoute(),
      choices: {},
    },
    step: 'rows',
    sourceRows: `id,total,discount,valid_until
1,10.50,5,2026-06-30 00:00:00
2,250.00,,9999-12-31 23:59:59
3,99.90,,2026-06-30 00:00:00
4,1200.00,10,2026-07-31 00:00:00
5,75.00,0,2026-07-31 00:00:00
`,
    arrivedRows: `id,total,discount,valid_until,_peerdb_is_deleted,_peerdb_version
1,10.5,5,2026-06-30 00:00:00.000000,0,0
2,200,0,2299-12-31 23:59:59.000000,0,0
2,250,0,2299-12-31 23:59:59.000000,0,7
3,99.9,0,2026-06-30 00:00:00.000000,0,0
4,120,10,2026-07-31 00:00:00.000000,0,0
6,40,0,2026-07-31 00:00:00.000000,1,9
`,
  };
}
