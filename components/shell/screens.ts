import type { ComponentType } from 'react';
import { MatrixScreen } from '../matrix/MatrixScreen';
import type { Prebuilt } from '../matrix/view';
import type { ScreenProps } from '../state/use-work';
import { onDemand } from '../ui/on-demand';

type ViewProps = ScreenProps & { readonly prebuilt: Prebuilt };

export interface Screen {
  /** Its name in links, which never changes. */
  readonly id: string;
  /** Its name in the navigation. Screens that share one are its tabs. A tool's extras are reached from that tool. */
  readonly section: string;
  readonly tab?: string;
  readonly View: ComponentType<ViewProps>;
}

export const HOME: Screen = { id: 'matrix', section: 'Matrix', View: MatrixScreen };

export const SCREENS: readonly Screen[] = [
  HOME,
  {
    id: 'schema',
    section: 'Schema',
    View: onDemand<ViewProps>(async () => (await import('../schema/SchemaScreen')).SchemaScreen),
  },
  {
    id: 'value',
    section: 'Values',
    tab: 'One value',
    View: onDemand<ViewProps>(async () => (await import('../values/ValueScreen')).ValueScreen),
  },
  {
    id: 'rows',
    section: 'Values',
    tab: 'Rows',
    View: onDemand<ViewProps>(async () => (await import('../rows/RowsScreen')).RowsScreen),
  },
  {
    id: 'arrow',
    section: 'Arrow file',
    View: onDemand<ViewProps>(async () => (await import('../arrow/ArrowScreen')).ArrowScreen),
  },
  {
    id: 'inference',
    section: 'Artie’s inference',
    View: onDemand<ViewProps>(async () => (await import('../inference/InferenceScreen')).InferenceScreen),
  },
  {
    id: 'changes',
    section: 'Changes',
    tab: 'Two schemas',
    View: onDemand<ViewProps>(async () => (await import('../changes/ChangesScreen')).ChangesScreen),
  },
  {
    id: 'retype',
    section: 'Changes',
    tab: 'Two types',
    View: onDemand<ViewProps>(async () => (await import('../changes/RetypeScreen')).RetypeScreen),
  },
  {
    id: 'conflict',
    section: 'Rivery’s conflicts',
    View: onDemand<ViewProps>(async () => (await import('../changes/ConflictScreen')).ConflictScreen),
  },
  {
    id: 'verify',
    section: 'Verify',
    View: onDemand<ViewProps>(async () => (await import('../verify/VerifyScreen')).VerifyScreen),
  },
  {
    id: 'measure',
    section: 'Measure',
    View: onDemand<ViewProps>(async () => (await import('../measure/MeasureScreen')).MeasureScreen),
  },
];
