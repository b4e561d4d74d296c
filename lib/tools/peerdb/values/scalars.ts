import type { PgType } from '../../../model/types';
import { print, type Step, UNCHANGED } from '../../../rules/rule';
import type { Kind } from '../kinds';
import { type Leg, store } from '../leg';
import { qcharStep } from './char';
import { dateStep } from './dates';
import { hstoreStep, jsonStep } from './json';
import { floatStep, numericStep } from './numbers';
import { pointStep, shapeStep } from './shapes';
import { addressStep, bytesStep, stringStep } from './text';
import { intervalStep, timeStep, timetzStep } from './times';

/** What PeerDB, and then the destination, does with a value of a kind. NULL passes. */
export function scalarStep(leg: Leg, kind: Kind, type: PgType): Step {
  if (kind === 'string' || type.kind !== 'base') return stringStep(leg, type);
  switch (kind) {
    case 'bool':
      return print((value) => String(value === 't'));
    case 'int16':
    case 'int32':
    case 'int64':
      return UNCHANGED;
    case 'float32':
    case 'float64':
      return floatStep(leg, type);
    case 'numeric':
      return numericStep(leg, type);
    case 'date':
    case 'timestamp':
    case 'timestamptz':
      return dateStep(leg, type);
    case 'time':
      return timeStep(leg, type);
    case 'timetz':
      return timetzStep(leg, type);
    case 'interval':
      return intervalStep(type);
    case 'qchar':
      return qcharStep(leg, type);
    case 'bytes':
      return bytesStep(leg, type);
    case 'inet':
    case 'cidr':
      return addressStep(leg, type);
    case 'json':
    case 'jsonb':
      return jsonStep(leg, type);
    case 'hstore':
      return hstoreStep(leg, type);
    case 'geometry':
    case 'geography':
      return shapeStep(leg, type);
    case 'point':
      return pointStep(leg, type);
    default:
      return store(leg, type);
  }
}
