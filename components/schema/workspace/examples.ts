import type { SourceFile } from '../../../lib/model/catalog';

const POSTGRES = `CREATE TYPE parcel_state AS ENUM
  ('booked', 'moving', 'delivered');

CREATE TABLE senders (
  id uuid PRIMARY KEY,
  name text NOT NULL,
  born_on date,
  preferences jsonb NOT NULL
);

CREATE TABLE parcels (
  id bigint PRIMARY KEY,
  sender_id uuid NOT NULL
    REFERENCES senders,
  state parcel_state NOT NULL,
  weight_kg numeric(8,3) NOT NULL,
  insured_for numeric(12,2),
  labels text[],
  booked_at timestamptz NOT NULL,
  delivered_at timestamptz
);

CREATE TABLE scans (
  parcel_id bigint NOT NULL,
  depot integer NOT NULL,
  scanned_at timestamptz NOT NULL
);
`;

const ORACLE = `CREATE TABLE parcels (
  id NUMBER(12) PRIMARY KEY,
  sender VARCHAR2(80) NOT NULL,
  weight_kg NUMBER(8,3),
  booked_on DATE NOT NULL,
  scanned_at TIMESTAMP(9),
  in_transit INTERVAL DAY TO SECOND(9),
  waybill BFILE
);
`;

/** By the source systems that have DDL. */
export const EXAMPLES: ReadonlyMap<string, SourceFile> = new Map([
  ['postgres', { name: 'example.sql', text: POSTGRES }],
  ['oracle', { name: 'example.sql', text: ORACLE }],
]);

/** An example that is untouched gives way to the user's own files. */
export const isExample = ({ text }: SourceFile): boolean => text === POSTGRES || text === ORACLE;
