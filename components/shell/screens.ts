import type { ComponentType } from 'react';
import { MatrixScreen } from '../matrix/MatrixScreen';
import type { Prebuilt } from '../matrix/view';
import type { ScreenProps } from '../state/use-work';
import { onDemand } from '../ui/on-demand';

type ViewProps = ScreenProps & { readonly prebuilt: Prebuilt };

export interface Screen {
  /** Its name in links, which never changes. */
  readonly id: string;
  /** Its place in the navigation. Screens that share one are its tabs. */
  readonly section: string;
  readonly tab?: string;
  readonly View: ComponentType<ViewProps>;
}

/** A screen whose code is loaded when it is first shown. Each offers every tool, so those are loaded with it. */
function withTools(load: () => Promise<ComponentType<ViewProps>>): Screen['View'] {
  return onDemand(async () => {
    const [View] = await Promise.all([load(), import('../../lib/tools/registry').then(({ loadTools }) => loadTools())]);
    return View;
  });
}

export const HOME: Screen = { id: 'matrix', section: 'Matrix', View: MatrixScreen };

export const SCREENS: readonly Screen[] = [
  HOME,
  {
    id: 'schema',
    section: 'Schema',
    View: withTools(async () => (await import('../schema/SchemaScreen')).SchemaScreen),
  },
  {
    id: 'value',
    section: 'Values',
    tab: 'One value',
    View: withTools(async () => (await import('../values/ValueScreen')).ValueScreen),
  },
  {
    id: 'rows',
    section: 'Values',
    tab: 'Rows',
    View: withTools(async () => (await import('../rows/RowsScreen')).RowsScreen),
  },
  {
    id: 'arrow',
    section: 'Values',
    tab: 'Arrow file',
    View: withTools(async () => (await import('../arrow/ArrowScreen')).ArrowScreen),
  },
  {
    id: 'inference',
    section: 'Values',
    tab: 'Artie’s inference',
    View: withTools(async () => (await import('../inference/InferenceScreen')).InferenceScreen),
  },
  {
    id: 'changes',
    section: 'Changes',
    tab: 'Two schemas',
    View: withTools(async () => (await import('../changes/ChangesScreen')).ChangesScreen),
  },
  {
    id: 'retype',
    section: 'Changes',
    tab: 'Two types',
    View: withTools(async () => (await import('../changes/RetypeScreen')).RetypeScreen),
  },
  {
    id: 'conflict',
    section: 'Changes',
    tab: 'Rivery’s conflicts',
    View: withTools(async () => (await import('../changes/ConflictScreen')).ConflictScreen),
  },
];
