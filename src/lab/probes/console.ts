import { nsToMs } from '../../sim/time.ts';
import type { Reply } from '../../redis/protocol/reply.ts';
import { formatReply } from '../../clients/cli/format-reply.ts';
import { Track } from '../history/track.ts';
import type { Run } from '../run.ts';
import type { Exchange } from '../world/operator.ts';
import type { ProbeContext } from './probe.ts';

export const CONSOLE_CLIENT = 'console';

export interface ConsoleEntry {
  id: number;
  atMs: number;
  node: string;
  kind: 'input' | 'output' | 'error';
  text: string;
}

const KEPT = 2000;
const MOST_SHOWN = 200;

export class ConsoleRecorder {
  readonly entries = new Track<ConsoleEntry>(KEPT);
  private nextId = 1;

  constructor(run: Run) {
    const add = (node: string, kind: ConsoleEntry['kind'], text: string): void =>
      this.entries.add({ id: this.nextId++, atMs: nsToMs(run.nowNs), node, kind, text });
    const print = ({ action }: Exchange, reply: Reply): void => {
      if (action.client !== CONSOLE_CLIENT) return;
      add(action.node, reply instanceof Error ? 'error' : 'output', formatReply(reply, action.run));
    };
    run.acting.on(
      (step) => 'run' in step && step.client === CONSOLE_CLIENT && add(step.node, 'input', step.run),
    );
    run.world.operator.answered.on((exchange) => print(exchange, exchange.reply ?? null));
    run.world.operator.pushed.on(print);
  }
}

export const consoleProbe = {
  fromJournal: ({ history, nowMs }: ProbeContext, _: object): ConsoleEntry[] =>
    history.recorder(ConsoleRecorder).entries.between(-1, nowMs, MOST_SHOWN),
};
