import type { ComponentType } from 'react';
import { MATRIX_DEFAULTS } from '../../lib/links/matrix-state';
import { type Frame, onDemand } from '../ui/on-demand';

type Load<Props> = () => Promise<ComponentType<Props>>;

/** A component that is loaded when it is first shown, together with some tools. Without `ids`, with all of them. */
export function withTools<Props extends object>(
  load: Load<Props>,
  ids?: readonly string[],
  frame?: Frame<NoInfer<Props>>,
): ComponentType<Props> {
  return onDemand(async () => {
    // The tools come first: a screen restores its saved work as its module loads, and checks the settings in it.
    await (await import('../../lib/tools/registry')).loadTools(ids);
    return load();
  }, frame);
}

/** For a part of the matrix. Its default view comes from the build without its tool; any other view loads its own. */
export function withDefaultTool<Props extends object>(
  load: Load<Props>,
  frame?: Frame<NoInfer<Props>>,
): ComponentType<Props> {
  return withTools(load, [MATRIX_DEFAULTS.tool], frame);
}
