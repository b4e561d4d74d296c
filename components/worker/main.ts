import '../../lib/tools/all';
import { InputError, messageOf } from '../../lib/errors';
import type { Route } from '../../lib/tools/tool';
import type { Job, ToWorker } from './protocol';
import { REQUESTS, type RequestName } from './requests';
import { send } from './send';

const running = new Map<number, AbortController>();

/** A request has its route at the top, or one level down. A recording's tool must be made again in this thread. */
async function openRecordings(input: unknown): Promise<void> {
  for (const holder of [input, ...Object.values(input ?? {})]) {
    const route = (holder as { route?: Route } | null | undefined)?.route;
    if (route?.recording) (await import('../../lib/probe/recorded/tool')).openRoute(route);
  }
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
    const { handle } = await REQUESTS[name]().catch(() => {
      throw new Error('A part of the explorer could not be loaded. Check the connection and try again.');
    });
    await openRecordings(input);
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
