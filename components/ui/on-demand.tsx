import { type ComponentType, type ReactNode, useEffect, useState } from 'react';
import { ErrorNotice } from './Notice';

/** Surrounds the message that stands for a component until it is loaded. */
export type Frame<Props> = ComponentType<Props & { readonly children: ReactNode }>;

/** A component whose code is fetched when it is first shown. Unlike React's `lazy`, a failed download can be retried. */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  Around?: Frame<NoInfer<Props>>,
): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;
  return function OnDemand(props: Props): ReactNode {
    const [status, setStatus] = useState<'loading' | 'failed' | 'ready'>(Loaded ? 'ready' : 'loading');
    useEffect(() => {
      if (status !== 'loading') return;
      load().then(
        (component) => {
          Loaded = component;
          setStatus('ready');
        },
        () => setStatus('failed'),
      );
    }, [status]);
    if (Loaded) return <Loaded {...props} />;
    const message =
      status === 'loading' ? (
        <output className="block p-4 text-soft">Loading…</output>
      ) : (
        <ErrorNotice className={Around ? '' : 'm-4'} onRetry={() => setStatus('loading')}>
          This part of typeatlas could not be loaded. Check the connection.
        </ErrorNotice>
      );
    return Around ? <Around {...props}>{message}</Around> : message;
  };
}
