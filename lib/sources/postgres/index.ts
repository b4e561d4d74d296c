import { plainValue } from '../../model/plain';
import type { PgType } from '../../model/types';
import type { Source } from '../source';
import { examplesOf } from './examples';
import { FAMILIES, MODEL_TYPES } from './families';
import { parseType } from './parse-type';

export const postgres: Source<PgType> = {
  id: 'postgres',
  name: 'Postgres',
  families: FAMILIES,
  features: ['migrations', 'audit', 'time-zones', 'declared-types'],
  // The matrix's model enum, domain and composite are known without a declaration.
  parseType: (declaration, declared) => parseType(declaration, [...declared, ...MODEL_TYPES]),
  examples: examplesOf,
  plainValue,
};
