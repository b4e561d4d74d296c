// What the page sends with every request about a grid, so that a new worker can carry on where a crashed one stopped.

import type { PackedCatalog } from '../../../lib/links/catalog';
import type { Choices } from '../../../lib/review/choices';
import type { Route } from '../../../lib/tools/tool';
import type { SharedBlob } from '../shared-blob';

export interface PastedRows {
  readonly text: SharedBlob;
  /** The table, then its partitions. */
  readonly catalog: PackedCatalog;
  /** The overrides of the table's columns, and whether only the snapshot is made. */
  readonly choices?: Choices;
}

export interface RowsSource extends PastedRows {
  readonly timeZone: string;
  readonly route: Route;
}

export interface ArrowSource {
  readonly file: SharedBlob;
  readonly name: string;
  readonly route: Route;
}

export type GridSource = RowsSource | ArrowSource;
