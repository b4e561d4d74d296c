import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { environmentWith } from './programs';

const PATIENCE_MINUTES = 30;

/** Servers that run side by side until they are stopped. */
export interface Processes {
  /** `errorIn` finds a failure in a line of the program's output. The end of the program is a failure too. */
  start(program: string, args: readonly string[], errorIn?: (line: string) => Error | undefined): void;
  /** Waits for a condition, and throws the first failure. */
  until(condition: () => Promise<boolean>): Promise<void>;
  stop(): Promise<void>;
}

export function processesWith(variables?: Readonly<Record<string, string>>): Processes {
  const env = environmentWith(variables);
  const running = new Map<ChildProcess, Promise<unknown>>();
  let failure: Error | undefined;
  return {
    start(program, args, errorIn) {
      const child = spawn(program, args, { env, stdio: ['ignore', 'pipe', 'pipe'] });
      // A signal ends the lab before it can call `stop`.
      const kill = (): boolean => child.kill('SIGKILL');
      process.once('exit', kill);
      let lastLine = '';
      for (const input of [child.stdout, child.stderr]) {
        createInterface({ input }).on('line', (line) => {
          lastLine = line;
          failure ??= errorIn?.(line);
        });
      }
      const noteEnd = (): void => {
        process.off('exit', kill);
        failure ??= new Error(`${program} ${args[0]} has ended: ${lastLine}`);
      };
      running.set(child, once(child, 'close').then(noteEnd, noteEnd));
    },
    async until(condition) {
      const deadline = Date.now() + PATIENCE_MINUTES * 60_000;
      while (!failure && !(await condition())) {
        if (Date.now() > deadline)
          throw new Error(`In ${PATIENCE_MINUTES} minutes, the programs have neither finished nor reported an error.`);
        await setTimeout(400);
      }
      if (failure) throw failure;
    },
    async stop() {
      for (const child of running.keys()) child.kill('SIGKILL');
      await Promise.all(running.values());
    },
  };
}

export function answersHttp(port: number): Promise<boolean> {
  return fetch(`http://127.0.0.1:${port}`).then(
    () => true,
    () => false,
  );
}
