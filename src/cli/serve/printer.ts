import { toText } from '../../sim/bytes.ts';
import { toPlain } from '../../redis/protocol/plain.ts';
import { nsToMs } from '../../sim/time.ts';
import type { Report } from '../../lab/report.ts';
import type { Run } from '../../lab/run.ts';
import { verdict } from '../report-text.ts';
import { Output } from './output.ts';
import type { PortTable } from './ports.ts';

/** One line of `serve --json`. Times are the run's, in milliseconds, and `line` counts the lines of input from 1. */
export type Message =
  | ({ type: 'ready' | 'ports' } & PortTable)
  | { type: 'done'; line: number; at: number }
  | { type: 'refused'; line: number; error: string }
  | { type: 'log'; at: number; node: string; text: string }
  | { type: 'reply'; at: number; node: string; command: string; reply: unknown }
  | { type: 'output'; at: number; text: string }
  | ({ type: 'report'; at: number } & Omit<Report, 'logs' | 'replies' | 'programs'>);

/** These may be left out when nobody reads. A program may be waiting for any of the others. */
const DISPENSABLE: readonly Message['type'][] = ['log', 'output'];

/** Prints what happens under `serve`, for a person or as JSON. */
export class Printer {
  private readonly output: Output;

  constructor(private readonly isJson: boolean) {
    this.output = new Output(process.stdout, (text) =>
      isJson ? `${JSON.stringify({ type: 'gap', text })}\n` : `(${text})\n`,
    );
  }

  follow(run: Run): void {
    const { simulation, operator, cli } = run.world;
    const now = (): number => nsToMs(run.nowNs);
    simulation.logged.on(({ name }, text) =>
      this.print({ type: 'log', at: now(), node: name, text: toText(text) }),
    );
    operator.answered.on(({ action, reply = null }) =>
      this.print({ type: 'reply', at: now(), node: action.node, command: action.run, reply: toPlain(reply) }),
    );
    cli.wrote.on((_, text) => this.print({ type: 'output', at: now(), text }));
  }

  print(message: Message): void {
    if (message.type === 'refused' && !this.isJson) return console.error(message.error);
    const text = this.isJson ? `${JSON.stringify(message)}\n` : inWords(message);
    this.output.write(text, DISPENSABLE.includes(message.type));
  }
}

function inWords(message: Message): string {
  switch (message.type) {
    case 'ready':
    case 'ports':
      return `${message.type} ${addressesIn(message).join(' ')}\n`;
    case 'log':
      return `${message.node} ${message.text}\n`;
    case 'reply':
      return `${message.node}> ${message.command}\n${JSON.stringify(message.reply)}\n`;
    case 'output':
      return message.text;
    case 'report':
      return `${verdict(message, message.at).join('\n')}\n`;
    case 'done':
    case 'refused':
      return '';
  }
}

function addressesIn({ ports, clients }: PortTable): string[] {
  const listed = (table: Record<string, number>, prefix: string): string[] =>
    Object.entries(table).map(([node, port]) => `${prefix}${node}=127.0.0.1:${port}`);
  return [...listed(ports, ''), ...Object.entries(clients).flatMap(([name, own]) => listed(own, `${name}/`))];
}
