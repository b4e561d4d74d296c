// The matrix keeps its state in the address, which another screen replaces. This is how the navigation finds it again.

import type { Link } from '../../lib/links/fragment';
import { MATRIX_DEFAULTS, type MatrixState, matrixLink } from '../../lib/links/matrix-state';
import { picksStore } from '../state/picks';
import { type Menu, withPickedColumns } from './menu';

interface LastState {
  readonly state: MatrixState;
  /** The picks at that time, as JSON. */
  readonly picks: string;
}

const KEY = 'typeatlas.matrix.state';

let last: LastState | undefined;

export function rememberMatrix(state: MatrixState): void {
  last = { state, picks: JSON.stringify(picksStore.get()) };
  try {
    sessionStorage.setItem(KEY, JSON.stringify(last));
  } catch {
    // Without storage, it is remembered until a reload.
  }
}

function savedState(): LastState | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

/** The matrix as it was left in this tab, with any destination or tools that the user has picked since. */
export function lastMatrixLink(menu: Menu): Link {
  const remembered = last ?? savedState();
  const state = { ...MATRIX_DEFAULTS, ...remembered?.state };
  const picks = picksStore.get();
  return matrixLink(remembered?.picks === JSON.stringify(picks) ? state : withPickedColumns(menu, state, picks));
}
