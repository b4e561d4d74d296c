import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { processesWith } from '../../processes';
import { freePort, jarsFrom, outputOf } from '../../programs';

const VERSION = '4.3.1';
const POM = fileURLToPath(new URL('pom.xml', import.meta.url));

export interface Broker {
  readonly address: string;
  stop(): Promise<void>;
}

const configuration = (port: number, controllerPort: number, data: string): string => `
process.roles=broker,controller
node.id=1
listeners=PLAINTEXT://127.0.0.1:${port},CONTROLLER://127.0.0.1:${controllerPort}
controller.listener.names=CONTROLLER
controller.quorum.voters=1@127.0.0.1:${controllerPort}
log.dirs=${data}
offsets.topic.replication.factor=1
offsets.topic.num.partitions=1
group.initial.rebalance.delay.ms=0
`;

async function isListening(port: number): Promise<boolean> {
  const socket = connect(port, '127.0.0.1');
  const connected = await once(socket, 'connect').then(Boolean, () => false);
  socket.destroy();
  return connected;
}

/** Starts a throwaway Kafka broker from Maven Central on free ports of loopback. */
export async function startKafka(): Promise<Broker> {
  const jars = await jarsFrom(POM, 'kafka', VERSION);
  const options = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '--class-path', join(jars, '*')];
  const folder = await mkdtemp(join(tmpdir(), 'typeatlas-kafka-'));
  const [file, port] = [join(folder, 'server.properties'), await freePort()];
  await writeFile(file, configuration(port, await freePort(), join(folder, 'data')));
  const cluster = `--cluster-id=${randomBytes(16).toString('base64url')}`;
  await outputOf('java', [...options, 'kafka.tools.StorageTool', 'format', cluster, '--config', file]);

  const server = processesWith();
  const stop = (): Promise<void> => server.stop().then(() => rm(folder, { recursive: true }));
  server.start('java', [...options, 'kafka.Kafka', file]);
  await server.until(() => isListening(port));
  return { address: `127.0.0.1:${port}`, stop };
}
