import { useEffect, useMemo, useState } from 'react';
import { MATRIX_DEFAULTS, type MatrixQuery } from '../../lib/links/matrix-state';
import type { MatrixView } from './view';

const keyOf = ({ from, by, tool, tools, to, settings, lead, search, recording }: MatrixQuery): string =>
  JSON.stringify({ from, by, tool, tools, to, settings, lead, search, recording });

const DEFAULT_KEY = keyOf(MATRIX_DEFAULTS);

export interface ViewState {
  /** The last view that is ready. It stays on the screen while the next one is worked out. */
  readonly view: MatrixView;
  /** What that view was asked for. */
  readonly shown: MatrixQuery;
  readonly busy: boolean;
  /** Set where the wanted view could not be loaded. */
  readonly retry?: () => void;
}

/** The matrix for a query. `prebuilt` is the default view, which came with the page. */
export function useMatrixView(query: MatrixQuery, prebuilt: MatrixView): ViewState {
  const key = useMemo(() => keyOf(query), [query]);
  const [ready, setReady] = useState({ key: DEFAULT_KEY, shown: MATRIX_DEFAULTS as MatrixQuery, view: prebuilt });
  const [failedKey, setFailedKey] = useState<string>();
  const failed = failedKey === key;

  useEffect(() => {
    if (failed) return;
    let wanted = true;
    const shown: MatrixQuery = JSON.parse(key);
    const load = async (): Promise<MatrixView> =>
      key === DEFAULT_KEY ? prebuilt : (await import('./view')).matrixView(shown);
    load().then(
      (view) => wanted && setReady({ key, shown, view }),
      () => wanted && setFailedKey(key),
    );
    return () => {
      wanted = false;
    };
  }, [key, failed, prebuilt]);

  return {
    view: ready.view,
    shown: ready.shown,
    busy: ready.key !== key && !failed,
    retry: failed ? () => setFailedKey(undefined) : undefined,
  };
}
