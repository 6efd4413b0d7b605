import { type Bytes, toText } from '../../sim/bytes.ts';
import type { Host } from '../../sim/host.ts';
import { ReplyError } from '../../redis/protocol/reply.ts';
import type { Address } from '../library/request.ts';
import { Link } from './link.ts';
import type { Options } from './options.ts';
import { Failure, type Program, sleep, waitFor } from '../program.ts';

export type Tone = 'output' | 'error' | 'warning' | 'success' | 'heading';

/** Where a program's text goes and its input comes from. */
export interface Terminal {
  /** Piped into the program. Without it, a person is at the keyboard. */
  readonly input: Bytes | undefined;
  write(text: string, tone: Tone): void;
  /** Shows the prompt, and calls back with the person's next line. */
  ask(prompt: string, onLine: (line: Bytes) => void): void;
  /** Fills in what an address leaves out. A node's name is an address. */
  locate(host: string | undefined, port: number | undefined): Address;
  /** The program could not connect to that address. */
  noteUnreachable(address: Address): void;
  /** From now on the program only prints what the server sends, as after SUBSCRIBE or MONITOR. */
  noteListening(): void;
}

/** Printing is work too, and gives a program that only prints a pace. */
const WRITE_COST_NS = 1000;

/** What every mode of redis-cli has to hand. */
export class Shell {
  private readonly inputLines: Bytes[] | undefined;

  constructor(
    readonly host: Host,
    readonly options: Options,
    readonly terminal: Terminal,
  ) {
    this.inputLines = terminal.input?.split(/\r?\n/).reverse();
    if (this.inputLines?.[0] === '') this.inputLines.shift();
  }

  /** The server that `-h` and `-p` name. */
  get address(): Address {
    return this.terminal.locate(this.options.text('-h'), this.options.number('-p'));
  }

  write(text: string, tone: Tone = 'output'): void {
    this.host.work(WRITE_COST_NS);
    this.terminal.write(text, tone);
  }

  print(line: string, tone?: Tone): void {
    this.write(`${line}\n`, tone);
  }

  /** Undefined once piped input has run out. */
  *readLine(prompt: string): Program<Bytes | undefined> {
    if (!this.inputLines) return yield* waitFor<Bytes>((resume) => this.terminal.ask(prompt, resume));
    const line = this.inputLines.pop();
    if (prompt) this.print(prompt + toText(line ?? ''));
    return line;
  }

  sleep(ms: number): Program {
    return sleep(this.host, ms);
  }

  /** Connects and signs in, or says why it could not. Observers sample the purpose `client`. */
  *tryConnect(address: Address, purpose: 'client' | 'operator' = 'client'): Program<Link | undefined> {
    const link = new Link(this.host, address, purpose);
    const problem = yield* link.opened();
    if (problem) {
      this.print(problem, 'error');
      this.terminal.noteUnreachable(address);
      return undefined;
    }
    const password = this.options.text('-a');
    const user = this.options.text('--user');
    if (password === undefined) return link;
    const reply = yield* link.call(user === undefined ? ['AUTH', password] : ['AUTH', user, password]);
    if (reply instanceof ReplyError) this.print(`AUTH failed: ${toText(reply.message)}`, 'error');
    return link;
  }

  /** Also selects the database and the protocol that the options ask for. */
  *connect(address = this.address, purpose?: 'client' | 'operator'): Program<Link> {
    const link = yield* this.tryConnect(address, purpose);
    if (!link) throw new Failure();
    const database = this.options.number('-n');
    const greeting = [
      ...(database ? [['SELECT', `${database}`]] : []),
      ...(this.options.has('-3') ? [['HELLO', '3']] : []),
    ];
    for (const command of greeting) {
      const reply = yield* link.call(command);
      if (reply instanceof ReplyError)
        this.print(`${command.join(' ')} failed: ${toText(reply.message)}`, 'error');
    }
    return link;
  }
}
