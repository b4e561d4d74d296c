import { InputError, messageOf } from '../../lib/errors';
import type { Route } from '../../lib/tools/tool';
import { downloadFailed, loadRoutes } from './load';
import type { Job, ToWorker } from './protocol';
import { REQUESTS, type RequestName } from './requests';
import { send } from './send';

const running = new Map<number, AbortController>();

/** A request for one route has it at the top, or one level down. A request for several loads them itself. */
function routesIn(input: unknown): Route[] {
  return [input, ...Object.values(input ?? {})].flatMap((holder) => (holder as { route?: Route } | null)?.route ?? []);
}

async function run(id: number, name: RequestName, input: unknown): Promise<void> {
  const controller = new AbortController();
  running.set(id, controller);
  const job: Job = {
    signal: controller.signal,
    progress: (progress) => send({ kind: 'progress', id, progress }),
    async pause() {
      await new Promise((resolve) => setTimeout(resolve));
      controller.signal.throwIfAborted();
    },
  };
  try {
    const [{ handle }] = await Promise.all([REQUESTS[name]().catch(downloadFailed), loadRoutes(routesIn(input))]);
    await job.pause();
    send({ kind: 'done', id, output: await handle(input as never, job) });
  } catch (error) {
    if (error !== controller.signal.reason)
      send({ kind: 'failed', id, failure: { message: messageOf(error), retriable: !(error instanceof InputError) } });
  } finally {
    running.delete(id);
  }
}

addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === 'run') void run(data.id, data.name as RequestName, data.input);
  else {
    running.get(data.id)?.abort();
    send({ kind: 'cancelled', id: data.id });
  }
});
