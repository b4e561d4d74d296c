import type { ReactNode } from 'react';
import { matrixMenu, matrixView } from '../components/matrix/view';
import { Explorer } from '../components/shell/Explorer';
import { MATRIX_DEFAULTS } from '../lib/links/matrix-state';

/** Runs at build time. */
export default async function Page(): Promise<ReactNode> {
  return <Explorer prebuilt={{ menu: matrixMenu(), view: await matrixView(MATRIX_DEFAULTS) }} />;
}
