import { problemText } from '../lib/review/unread';
import { severity, type Verdict } from '../lib/rules/verdict';
import '../lib/tools/all';
import { fileURLToPath } from 'node:url';
import { Command, CommanderError } from 'commander';
import { InputError, messageOf } from '../lib/errors';
import { choose } from '../lib/suggest';
import { count } from '../lib/text';
import { version } from '../package.json';
import { COMMANDS, COMMON_FLAGS, type CommandSpec } from './commands';
import { type CommonOptions, failLevelOf, formatOf } from './options';
import { outputOf, type Report } from './report';
import { lines, type Streams, write } from './terminal';

const EXIT = { done: 0, levelReached: 1, badInput: 2 } as const;
const PROBLEMS_SHOWN = 50;

const EPILOGUE = `
Examples:
  typeatlas type 'numeric(50,10)' --to snowflake
  typeatlas value timestamp '9999-12-31 23:59:59'
  pg_dump --schema-only mydb | typeatlas schema - --fail-on lossy

Exit status: 0 done; 1 the --fail-on level was reached, or verify found an unexplained difference; 2 bad usage, or input that could not be read in full.`;

function withFlags(command: Command, flags: CommandSpec['flags'] = {}): Command {
  const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  for (const [name, flag] of Object.entries(flags)) {
    if (typeof flag === 'string') command.option(name, flag);
    else command.option(name, `${flag.help} (repeatable)`, collect);
  }
  return command;
}

/** Why the report does not pass `--fail-on`, if it does not. */
function failureOf({ verdict, unchecked }: Report, level: Verdict | undefined): string | undefined {
  if (!level) return undefined;
  if (severity(verdict) >= severity(level)) return `--fail-on ${level} is reached: the verdict is ${verdict}.`;
  return unchecked && `--fail-on ${level} does not pass, because not everything could be checked. ${unchecked}`;
}

async function execute(spec: CommandSpec, command: Command, streams: Streams): Promise<number> {
  const options: CommonOptions = command.optsWithGlobals();
  const [format, level] = [formatOf(options), failLevelOf(options)];
  const { recording } = command.opts<{ recording?: string }>();
  const recorded =
    recording === undefined
      ? undefined
      : await (await import('./recording')).recordedRoute(recording, options, streams);
  const report = await (await spec.load())(command.args, { ...options, recorded } as never, streams);
  await write(streams.stdout, outputOf(report, format));
  const { problems = [], remarks = [] } = report;
  const failure = report.failure ?? failureOf(report, level);
  const more = problems.length - PROBLEMS_SHOWN;
  const messages = lines(
    ...remarks,
    ...problems.slice(0, PROBLEMS_SHOWN).map(problemText),
    more > 0 && `and ${count(more, 'more problem')}: see --format json`,
    failure,
  );
  await write(streams.stderr, messages);
  return problems.length ? EXIT.badInput : failure ? EXIT.levelReached : EXIT.done;
}

async function serveExplorer(port: string, streams: Streams): Promise<void> {
  if (!/^\d{1,5}$/.test(port) || Number(port) > 65_535)
    throw new InputError(`--port takes a number from 0 to 65535, not "${port}".`);
  const { addressOf, serve } = await import('./serve');
  const server = await serve({ port: Number(port), root: fileURLToPath(new URL('../out', import.meta.url)) });
  await write(
    streams.stdout,
    lines(
      `typeatlas is at ${addressOf(server)}`,
      'Nothing that you paste leaves the browser. Ctrl+C stops the server.',
    ),
  );
}

const TAKES_ARGUMENT = new Set(
  [COMMON_FLAGS, ...COMMANDS.map(({ flags = {} }) => flags)]
    .flatMap((flags) => Object.keys(flags).filter((flag) => flag.includes(' ')))
    .map((flag) => flag.split(' ')[0]),
);

/** Only help and version have short flags, so `-infinity` or `-1 day` after `value` can only be the value. */
function withDashedValue(argv: readonly string[]): readonly string[] {
  const command = argv.indexOf('value');
  const at = argv.findIndex(
    (word, index) => index > command && /^-(?!-|[hV]?$)/.test(word) && !TAKES_ARGUMENT.has(argv[index - 1]),
  );
  return command < 0 || at < 0 || argv.includes('--')
    ? argv
    : [...argv.toSpliced(at, 1), '--', ...argv.slice(at, at + 1)];
}

/** Runs the command line, and gives its exit status. */
export async function run(argv: readonly string[], streams: Streams): Promise<number> {
  let status: number = EXIT.done;
  const program = new Command('typeatlas')
    .description(
      'What a replication tool makes of a Postgres type, schema or value. Without a command, serves the explorer.',
    )
    .version(version)
    .option('--port <number>', 'the explorer’s port on loopback', process.env.PORT || '3000')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => streams.stdout.write(text),
      writeErr: (text) => streams.stderr.write(lines(...text.trimEnd().split('\n'))),
    })
    .showHelpAfterError('See typeatlas --help.')
    .addHelpText('after', EPILOGUE)
    .helpCommand(true)
    .exitOverride();
  withFlags(program, COMMON_FLAGS);
  for (const spec of COMMANDS) {
    const command = withFlags(program.command(spec.usage).description(spec.summary), spec.flags);
    command.action(async () => {
      status = await execute(spec, command, streams);
    });
  }
  program.allowExcessArguments().action(({ port }) => {
    const [word] = program.args;
    if (word === undefined) return serveExplorer(port, streams);
    throw new InputError(
      `Commands are in lower case: ${choose(
        'command',
        word,
        program.commands.map((command) => command.name()),
      )}.`,
    );
  });
  try {
    await program.parseAsync(withDashedValue(argv), { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
    await write(
      streams.stderr,
      lines(...`${error instanceof InputError ? '' : 'typeatlas could not finish: '}${messageOf(error)}`.split('\n')),
    );
    return EXIT.badInput;
  }
}
