import { type ComponentType, type ReactNode, useEffect, useState } from 'react';
import { ErrorNotice } from './Notice';

type Load = () => Promise<unknown>;

/**
 * Runs `load`, and gives the message to show meanwhile. Pass undefined once there is nothing left to load. Unlike with
 * React's `lazy`, a failed download can be retried.
 */
export function useLoadingMessage(load: Load | undefined, errorClass = ''): ReactNode {
  const [ended, setEnded] = useState<{ readonly load: Load; readonly failed: boolean }>();
  const failed = ended?.load === load && ended?.failed;
  useEffect(() => {
    if (!load || failed) return;
    load().then(
      () => setEnded({ load, failed: false }),
      () => setEnded({ load, failed: true }),
    );
  }, [load, failed]);
  if (!load) return undefined;
  return failed ? (
    <ErrorNotice className={errorClass} onRetry={() => setEnded(undefined)}>
      This part of typeatlas could not be loaded. Check the connection.
    </ErrorNotice>
  ) : (
    <output className="block p-4 text-soft">Loading…</output>
  );
}

/** A component whose code is fetched when it is first shown. `Around` surrounds the message that stands for it. */
export function onDemand<Props extends object>(
  importComponent: () => Promise<ComponentType<Props>>,
  Around?: ComponentType<NoInfer<Props> & { readonly children: ReactNode }>,
): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;
  const load = async (): Promise<void> => {
    Loaded = await importComponent();
  };
  return function OnDemand(props: Props): ReactNode {
    const message = useLoadingMessage(Loaded ? undefined : load, Around ? '' : 'm-4');
    if (Loaded) return <Loaded {...props} />;
    return Around ? <Around {...props}>{message}</Around> : message;
  };
}
