import { fileURLToPath } from 'node:url';
import { chdbPython } from '../destinations';
import { answersHttp, processesWith } from '../processes';
import { freePort } from '../programs';

export const OVER_HTTP = 'ClickHouse ran as a library behind the lab’s own HTTP server.';

/** Serves a chdb folder over HTTP while `work` runs. The folder can be opened by another process afterwards. */
export async function withClickHouse<Result>(folder: string, work: (url: string) => Promise<Result>): Promise<Result> {
  const [processes, port] = [processesWith(), await freePort()];
  processes.start(await chdbPython(), [fileURLToPath(new URL('http_chdb.py', import.meta.url)), folder, String(port)]);
  try {
    await processes.until(() => answersHttp(port));
    return await work(`http://127.0.0.1:${port}`);
  } finally {
    await processes.stop();
  }
}
