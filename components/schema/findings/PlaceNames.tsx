import { Fragment, type ReactNode } from 'react';
import { type Place, placeKey, placeName } from '../../../lib/review/choices';

interface Props {
  readonly places: readonly Place[];
  readonly onOpen?: (place: Place) => void;
}

/** Names in a line. A column's opens its panel. */
export function PlaceNames({ places, onOpen }: Props): ReactNode {
  return places.map((place, at) => (
    <Fragment key={placeKey(place)}>
      {at > 0 && ', '}
      {onOpen && place.column !== undefined ? (
        <button
          type="button"
          className="min-h-6 text-left underline decoration-edge/50 underline-offset-2 hover:text-accent"
          onClick={() => onOpen(place)}
        >
          <code className="text-xs">{placeName(place)}</code>
        </button>
      ) : (
        <code className="text-xs">{placeName(place)}</code>
      )}
    </Fragment>
  ));
}
