import { CLI_CLIENT, isCheckAofLine, isCliLine, isProgramLine } from '../../shared/console.ts';
import { type Bytes, fromText } from '../../sim/bytes.ts';
import { isLoopback } from '../../sim/addresses.ts';
import { ProcessFiles } from '../../sim/files.ts';
import type { Process } from '../../sim/process.ts';
import { Signal } from '../../sim/signal.ts';
import { msToNs } from '../../sim/time.ts';
import { splitWords } from '../../redis/protocol/quoting.ts';
import { redisCheckAof, type Workplace } from '../../clients/cli/check-aof/main.ts';
import { type Mode, redisCli } from '../../clients/cli/main.ts';
import type { Terminal, Tone } from '../../clients/cli/shell.ts';
import type { Address } from '../../clients/library/request.ts';
import { KEPT } from '../limits.ts';
import type { ActionOf } from '../scenario/action-schema.ts';
import { cliOptionsOf, statedLoginOf } from './logins.ts';
import type { RedisNode } from './redis-node.ts';
import type { World } from './world.ts';

/** What a shell reports after Ctrl-C. */
const INTERRUPTED = 130;
const DEFAULT_PORT = 6379;
const KEPT_ERRORS = 3;
const CUT_SHORT = '\n… (the rest is not kept)\n';

type JobOptions = Omit<ActionOf<'cli'>, 'cli'>;

/** One run of redis-cli or redis-check-aof. */
export interface CliJob {
  /** From the program's name on. */
  readonly line: string;
  readonly client: string;
  readonly process: Process;
  readonly startedNs: number;
  output: string;
  /** Undefined while it runs. */
  status: number | undefined;
  /** The last few errors that it printed, which say why it failed if it did. */
  errors: string[];
  /** It has subscribed or is monitoring, and runs until it is interrupted. */
  isListening: boolean;
  /** It waits for its client's next line. */
  question: { prompt: string; onLine: (line: Bytes) => void } | undefined;
}

/** The programs that the operator runs. */
export class CliJobs {
  readonly started = new Signal<CliJob>();
  readonly wrote = new Signal<CliJob, string, Tone>();
  readonly asked = new Signal<CliJob>();
  readonly beganListening = new Signal<CliJob>();
  readonly couldNotReach = new Signal<CliJob, Address>();
  readonly ended = new Signal<CliJob>();
  /** With the number of bytes that were cut off. */
  readonly aofShortened = new Signal<RedisNode, number>();
  private readonly running = new Map<Process, CliJob>();

  constructor(private readonly world: World) {
    world.simulation.exited.on((process, status) => {
      const job = this.running.get(process);
      if (!job) return;
      this.running.delete(process);
      job.status = status ?? INTERRUPTED;
      job.question = undefined;
      this.ended.emit(job);
    });
  }

  /** Without a client to answer its questions, it reads `input` or nothing. */
  launch({ cli, ...options }: ActionOf<'cli'>, mode?: Mode): CliJob {
    const line = isCliLine(cli) ? cli.trim() : `redis-cli ${cli}`;
    const { scenario, nodes } = this.world;
    const login = statedLoginOf(scenario.topology, nodes.get(options.node ?? '')?.isSentinel ?? false);
    return this.start(line, options, (process, [program, ...words], terminal) => {
      const logsIn = words.some((word) => /^(-a|--pass|--user)$/.test(word));
      redisCli(process, [program, ...(logsIn ? [] : cliOptionsOf(login)), ...words], terminal, mode);
    });
  }

  /** Runs it in that node's folder, as an operator who has logged in to its machine does. */
  checkAof(line: string, options: JobOptions & { node: string }): void {
    const node = this.world.nodeNamed(options.node);
    this.start(line.trim(), options, (process, words, terminal) =>
      redisCheckAof(process, words, terminal, this.workplaceOf(node)),
    );
  }

  private workplaceOf(node: RedisNode): Workplace | undefined {
    if (!node.machine.isOn) return undefined;
    const { scheduler } = this.world.simulation;
    const owner = { name: node.name, nowNs: () => scheduler.nowNs, stall() {} };
    return {
      files: new ProcessFiles(node.machine.disk, scheduler, owner),
      profile: node.profile,
      fileAt: (path) => node.server?.config.fileAt(path) ?? path,
      onShortened: (droppedBytes) => {
        node.dataFiles.noteAofRepaired();
        this.aofShortened.emit(node, droppedBytes);
        this.world.troubleChanged.emit(node);
      },
    };
  }

  private start(
    line: string,
    { node, client, input, timeout }: JobOptions,
    main: (process: Process, words: Bytes[], terminal: Terminal) => void,
  ): CliJob {
    const { simulation, operator } = this.world;
    const process = simulation.spawn(operator.host.machine, operator.host.name);
    const job: CliJob = {
      line,
      client: client ?? CLI_CLIENT,
      process,
      startedNs: process.nowNs(),
      output: '',
      status: undefined,
      errors: [],
      isListening: false,
      question: undefined,
    };
    const piped = input ?? (client === undefined ? '' : undefined);
    this.running.set(process, job);
    this.started.emit(job);
    if (timeout !== undefined) process.timer(() => process.sigkill()).start(msToNs(timeout));
    const terminal = this.terminalOf(job, node, piped === undefined ? undefined : fromText(piped));
    process.enter(() => main(process, splitWords(fromText(line)) as Bytes[], terminal));
    return job;
  }

  /** Takes a `run` line that answers a question or starts a program. False for any other. */
  take({ run, ...rest }: ActionOf<'run'>): boolean {
    const asker = this.of(rest.client).find((job) => job.question);
    if (asker?.question) {
      const { onLine } = asker.question;
      asker.question = undefined;
      asker.process.enter(() => onLine(fromText(run)));
    } else if (isCliLine(run)) {
      this.launch({ cli: run, ...rest });
    } else if (isCheckAofLine(run)) {
      this.checkAof(run, rest);
    }
    return asker !== undefined || isProgramLine(run);
  }

  /** Those that still run. */
  of(client: string | undefined): CliJob[] {
    return [...this.running.values()].filter((job) => job.client === client);
  }

  interrupt(client: string): void {
    for (const job of this.of(client)) job.process.sigkill();
  }

  private terminalOf(job: CliJob, nodeName: string | undefined, input: Bytes | undefined): Terminal {
    return {
      input,
      locate: (host, port) => this.locate(nodeName, host, port),
      write: (text, tone) => {
        const room = KEPT.cliCharacters - job.output.length;
        if (room >= 0) job.output += text.length > room ? text.slice(0, room) + CUT_SHORT : text;
        if (tone === 'error') job.errors = [...job.errors, text.trim()].slice(-KEPT_ERRORS);
        this.wrote.emit(job, text, tone);
      },
      noteUnreachable: (address) => this.couldNotReach.emit(job, address),
      noteListening: () => {
        job.isListening = true;
        this.beganListening.emit(job);
      },
      ask: (prompt, onLine) => {
        job.question = { prompt, onLine };
        this.asked.emit(job);
      },
    };
  }

  /** The loopback address means the node at hand or, with a port that is not its own, one that has that port. */
  private locate(nodeName: string | undefined, host: string | undefined, port: number | undefined): Address {
    const { nodes, simulation, addressing } = this.world;
    const { addresses } = simulation.network;
    const entrance = addressing.entranceNamed(host ?? '');
    if (entrance) return { host: entrance.host, port: port ?? entrance.port };
    // A name that has been changed is left for redis-cli to look up.
    const ip =
      host === undefined || addresses.dns.records.has(host) ? host : (addresses.resolve(host) ?? host);
    const named = nodes.get(host ?? '');
    if (named || (ip !== undefined && !isLoopback(ip)))
      return { host: ip as string, port: port ?? named?.port ?? DEFAULT_PORT };
    const candidates = [nodes.get(nodeName ?? ''), ...nodes.values()];
    const node: RedisNode | undefined = candidates.find((each) => each && (port ?? each.port) === each.port);
    return node?.address ?? { host: '127.0.0.1', port: port ?? DEFAULT_PORT };
  }
}
