import type { Bytes } from '../../../sim/bytes.ts';
import { Pause } from '../../admin/pause.ts';
import { integerArgument } from '../../commands/arguments.ts';
import { SYNTAX_ERROR } from '../../commands/errors.ts';
import type { MasterAddress } from '../../config/compound-kinds.ts';
import { OK, type Reply, ReplyError } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import type { Server } from '../../server/server.ts';
import { Activity } from '../activity.ts';
import { Upstream } from '../replica/upstream.ts';
import { Replication } from '../replication.ts';
import { type Replica, Replicas } from './replicas.ts';

export type FailoverState = 'no-failover' | 'waiting-for-sync' | 'failover-in-progress';

interface Plan {
  /** Without one, the first replica to catch up. */
  target?: MasterAddress;
  deadlineMs?: number;
  /** At the deadline, go ahead rather than give up. */
  isForced?: boolean;
}

/** FAILOVER: a master stops writes, lets a replica catch up, and swaps roles with it. */
export class Failover {
  state: FailoverState = 'no-failover';
  private plan: Plan = {};
  private stopWatching: (() => void) | undefined;

  constructor(private readonly server: Server) {}

  get isRunning(): boolean {
    return this.state !== 'no-failover';
  }

  /** Against a deadline, the replica must not be given more to catch up on. */
  get holdsPings(): boolean {
    return this.plan.deadlineMs !== undefined;
  }

  start(plan: Plan): void {
    const { server } = this;
    const problem = this.problemWith(plan);
    if (problem) throw new ReplyError(`ERR FAILOVER ${problem}`);
    this.plan = plan;
    server.log(`FAILOVER requested to ${this.targetName}.`);
    server.part(Pause).begin('failover', 'write');
    this.stopWatching = server.hooks.beforeReplies.on(() => this.watch());
    this.enter('waiting-for-sync');
  }

  abort(reason: string): void {
    this.server.log(`FAILOVER to ${this.targetName} aborted: ${reason}`);
    if (this.state === 'failover-in-progress') this.server.part(Replication).promote();
    this.end();
  }

  private get targetName(): string {
    const { target } = this.plan;
    return target ? `${target.host}:${target.port}` : 'any replica';
  }

  private problemWith({ target, deadlineMs, isForced }: Plan): string | undefined {
    if (this.isRunning) return 'already in progress.';
    if (this.server.isReplica) return 'is not valid when server is a replica.';
    if (this.server.part(Replicas).all.length === 0) return 'requires connected replicas.';
    if (isForced && !(deadlineMs && target))
      return 'with force option requires both a timeout and target HOST and IP.';
    if (!target) return undefined;
    const [replica] = this.candidates(target);
    if (!replica) return 'target HOST and PORT is not a replica.';
    return replica.state === 'online' ? undefined : 'target replica is not online.';
  }

  private candidates(target: MasterAddress | undefined): readonly Replica[] {
    const { all } = this.server.part(Replicas);
    if (!target) return all;
    return all.filter(
      ({ ip, port }) => ip.toLowerCase() === target.host.toLowerCase() && port === target.port,
    );
  }

  private watch(): void {
    const { server, plan } = this;
    if (server.host.wallMs() >= (plan.deadlineMs ?? Infinity)) {
      if (!plan.isForced || !plan.target) return this.abort('Replica never caught up before timeout');
      server.log(`FAILOVER to ${this.targetName} time out exceeded, failing over.`);
      return this.handOver(plan.target);
    }
    const { offset } = server.part(Replication);
    const heir = this.candidates(plan.target).find((replica) => replica.acknowledgedOffset === offset);
    if (!heir) return;
    plan.target ??= { host: heir.ip, port: heir.port };
    server.log(`Failover target ${this.targetName} is synced, failing over.`);
    this.handOver(plan.target);
  }

  private handOver(target: MasterAddress): void {
    this.stopWatching?.();
    this.enter('failover-in-progress');
    this.server.part(Upstream).onTakeover = (isAccepted) =>
      isAccepted ? this.end() : this.abort('Failover target rejected psync request');
    this.server.part(Replication).follow(target);
  }

  private end(): void {
    this.stopWatching?.();
    this.plan = {};
    this.server.part(Upstream).onTakeover = undefined;
    this.server.part(Pause).end('failover');
    this.enter('no-failover');
  }

  private enter(state: FailoverState): void {
    this.state = state;
    this.server.part(Activity).changed.emit();
  }
}

export function failover({ server }: Client, args: Bytes[]): Reply {
  if (server.mode === 'cluster') {
    throw new ReplyError('ERR FAILOVER not allowed in cluster mode. Use CLUSTER FAILOVER command instead.');
  }
  const part = server.part(Failover);
  if (args.length !== 2 || args[1].toLowerCase() !== 'abort') part.start(readPlan(args, server.nowMs));
  else if (part.isRunning) part.abort('Failover manually aborted');
  else throw new ReplyError('ERR No failover in progress.');
  return OK;
}

function readPlan(args: Bytes[], nowMs: number): Plan {
  const plan: Plan = {};
  for (let index = 1; index < args.length; index++) {
    const option = args[index].toLowerCase();
    if (option === 'timeout' && index + 1 < args.length && !plan.deadlineMs) {
      plan.deadlineMs = nowMs + integerArgument(args[++index]);
      if (plan.deadlineMs <= nowMs) throw new ReplyError('ERR FAILOVER timeout must be greater than 0');
    } else if (option === 'to' && index + 2 < args.length && !plan.target) {
      plan.target = { host: args[++index], port: integerArgument(args[++index]) };
    } else if (option === 'force' && !plan.isForced) {
      plan.isForced = true;
    } else {
      throw SYNTAX_ERROR;
    }
  }
  return plan;
}
