import { isBare, plainPrinter } from '../../model/plain';
import type { ArrayType } from '../../model/types';
import { eachElement, nestedJson, whenNested, whenShifted } from '../../rules/arrays';
import { chain, print, REFUSED, rule, type Step, UNKNOWN } from '../../rules/rule';
import { sampleOf } from '../../sources/postgres/samples';
import type { Destination } from '../destination';
import type { Column, Storage } from '../store';

const HOLDS_TEXT = /char|text|string|utf8/i;

function boundsLost({ id, name, evidence }: Destination, source: ArrayType): Step {
  return rule({
    ...whenShifted(source),
    id: `${id}.array-bounds`,
    hazard: 'array-bounds',
    title: 'Array bounds are lost',
    verdict: 'lossy',
    reach: 'edge',
    message: `An array in ${name} has no bounds of its own, so subscripts that do not start at 1 are lost.`,
    fix: { text: 'Replicate the column as text if the subscripts matter.' },
    evidence,
  });
}

/** The array's elements, each stored as a column of `elementType` would store it. */
export function storeElements(column: Column, source: ArrayType, elementType: string, onNull?: Step): Step {
  const { destination, handled = [] } = column;
  const element = destination.store(elementType, source.element, { handled: [...handled, 'null'] });
  const bare = isBare(source.element) && !HOLDS_TEXT.test(elementType);
  return eachElement(source, chain(element, onNull), nestedJson(bare));
}

/** An inner array is no element of the column's type, though a loader may turn it into one where that is text. */
function nestedArray({ destination: { id, evidence }, type }: Column, source: ArrayType, elementType: string): Step {
  const mayBecomeText = HOLDS_TEXT.test(elementType) || /json/i.test(elementType);
  const outcome = mayBecomeText ? 'is refused or has its inner arrays turned into text' : 'is refused';
  return rule({
    ...whenNested(source),
    id: `${id}.nested-array${mayBecomeText ? '-as-text' : ''}`,
    title: 'Nested arrays do not fit',
    verdict: mayBecomeText ? 'unknown' : 'fails',
    reach: 'edge',
    message: `A column of type ${type} has one dimension, so an array with more ${outcome}.`,
    general: `The columns have one dimension, so an array with more ${outcome}.`,
    becomes: mayBecomeText ? UNKNOWN : REFUSED,
    fix: { text: 'Replicate the column as JSON or text.' },
    evidence,
  });
}

/**
 * An array column of one dimension. `pattern` captures the type of its elements, and `onNullElement` says what becomes
 * of a NULL element where it cannot stay.
 */
export function list(pattern: RegExp, onNullElement?: (elementType: string, source: ArrayType) => Step): Storage {
  return (column) => {
    const { destination, source, type } = column;
    const elementType = pattern.exec(type)?.[1];
    if (source.kind !== 'array' || !elementType) return undefined;
    return chain(
      nestedArray(column, source, elementType),
      boundsLost(destination, source),
      storeElements(column, source, elementType, onNullElement?.(elementType, source)),
    );
  };
}

/** An array in a column for documents, where it has only JSON's own types. */
export function arrayAsJson({ destination }: Column, source: ArrayType): Step {
  return chain(
    boundsLost(destination, source),
    rule({
      id: 'stored-as-json',
      title: 'Stored as JSON',
      verdict: 'reshaped',
      reach: 'ordinary',
      message: 'The array arrives as JSON, so its elements no longer have a declared type.',
      witness: sampleOf(source),
      fix: { text: 'Cast the elements where you read them, such as in a view.' },
      evidence: destination.evidence,
    }),
    print(plainPrinter(source)),
  );
}
