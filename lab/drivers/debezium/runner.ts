import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import type { Settings } from '../../../lib/tools/tool';
import { jarsFrom } from '../../programs';

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

type Command =
  | { readonly action: 'start'; readonly source: Settings; readonly sink?: Settings; readonly file: string }
  | { readonly action: 'sync' | 'stop' };

interface Answer {
  /** The error with which the connector stopped. */
  readonly stopped?: string;
  /** By topic. */
  readonly errors?: Readonly<Record<string, string>>;
}

/** One JVM with Runner.java, which runs many pipelines, one after the other. */
export interface Runner {
  send(command: Command): Promise<Answer>;
  close(): Promise<void>;
}

/** `moreJars` is a folder with the JDBC sink and its dependencies. */
export async function startRunner(version: string, moreJars?: string): Promise<Runner> {
  const classPath = [await jarsFrom(beside('pom.xml'), 'debezium', version), moreJars].flatMap((folder) =>
    folder ? join(folder, '*') : [],
  );
  const options = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-Duser.timezone=UTC', '-Dfile.encoding=UTF-8'];
  const java = spawn('java', [...options, '--class-path', classPath.join(delimiter), beside('Runner.java')]);
  let log = '';
  java.stderr.on('data', (chunk: Buffer) => {
    log = (log + chunk.toString()).slice(-4000);
  });
  const closed = once(java, 'close');
  const lines = createInterface({ input: java.stdout })[Symbol.asyncIterator]();
  // If Java has ended, its log says why.
  java.stdin.on('error', () => {});
  return {
    async send(command) {
      java.stdin.write(`${JSON.stringify(command)}\n`);
      const line = await lines.next();
      if (line.done) throw new Error(`Java failed:\n${log}`);
      return JSON.parse(line.value) as Answer;
    },
    async close() {
      java.kill();
      await closed;
    },
  };
}
