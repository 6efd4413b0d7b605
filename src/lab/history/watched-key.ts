import { type Bytes, detached, fromText } from '../../sim/bytes.ts';
import type { Endpoint } from '../../sim/endpoint.ts';
import { task } from '../../sim/scheduler.ts';
import { nsToMs } from '../../sim/time.ts';
import type { Server } from '../../redis/server/server.ts';
import { bytesOf, type StringValue } from '../../redis/store/mutable-string.ts';
import type { Account } from '../account/account.ts';
import { isAwake } from '../account/reachability.ts';
import type { ShardMember } from '../account/shards/shard.ts';
import { includes, type Step } from '../account/writes/lineage.ts';
import { readable } from '../probes/keys.ts';
import type { Run } from '../run.ts';
import { Track } from './track.ts';

/**
 * What has become of the value that one server holds.
 * `copied`: it is a replica, and has what its master has. `copying`: it has something else, and can reach its master.
 * `behind`: it has something else, and cannot, or its master's stream waits for TCP's next retry, or it cannot use what its master sends.
 * `stranded`: it took the value as a master, no other server has it, and it is down, deposed or cut off from its replicas.
 * `only`: the same value on a sound and rightful master, which has no working replica to pass it to.
 * `lost`: it acknowledged values that are now on no server.
 */
export type Standing = 'copied' | 'copying' | 'behind' | 'stranded' | 'only' | 'lost';

export interface KeyCopy {
  /** Undefined without the key. A server that is down has what it last held. */
  value: string | undefined;
  standing: Standing | undefined;
  /** The first and the last of the values that it lost. */
  lost?: [string, string];
}

export interface WatchedKeyState {
  atMs: number;
  key: string;
  /** The rightful master of the key. */
  master: string | undefined;
  /** By server: those of the key's shard, and any other that has it or lost it. */
  copies: Record<string, KeyCopy>;
}

interface AcknowledgedWrite {
  step: Step;
  taker: ShardMember;
  value: string;
}

const STATES_KEPT = 8000;
const WRITES_KEPT = 1000;
const LONGEST_VALUE = 24;
/** A hot key changes more often than anyone can read. Past this many looks, it waits for the next sample. */
const LOOKS_PER_SAMPLE = 24;

/**
 * One key, followed through every server's data without touching it. It is the scenario's `watch`, or else a
 * load's counter. With neither, it is the key last written by hand or, before that, the first that anyone wrote.
 */
export class WatchedKey {
  readonly states = new Track<WatchedKeyState>(STATES_KEPT);
  key: Bytes | undefined;
  private readonly isNamed: boolean;
  private writes: AcknowledgedWrite[] = [];
  /** The value that each master has just stored, until its client is told. */
  private readonly stored = new WeakMap<readonly Bytes[], string>();
  /** Which of `writes` are lost. It is worked out again only when the account's `count` of all lost writes changes. */
  private givenUp = { count: 0, writes: [] as AcknowledgedWrite[] };
  private looksLeft = LOOKS_PER_SAMPLE;

  constructor(
    private readonly run: Run,
    private readonly account: Account,
  ) {
    const { world, scheduler, scenario } = run;
    const named = scenario.watch ?? scenario.load?.find(({ counter }) => counter !== undefined)?.counter;
    this.key = named === undefined ? undefined : fromText(named);
    this.isNamed = named !== undefined;
    // The lineage moves on once the command is over, so the look comes just after it.
    const look = task(() => this.look());
    const lookSoon = (): void => {
      if (this.looksLeft-- > 0) scheduler.schedule(look, run.nowNs);
    };
    world.serverCreated.on((node, server) => {
      if (node.isSentinel) return;
      server.hooks.keyModified.on((db, key) => {
        if (key !== this.key && (this.isNamed || !this.adopt(key, db.index, server))) return;
        if (db.index !== 0) return;
        const args = server.isReplica ? undefined : server.currentClient?.args;
        const value = args && this.valueOn(server);
        if (args && value !== undefined) this.stored.set(args, value);
        if (args && purposeOf(server) === 'operator') this.forgetLosses(key, node.name);
        lookSoon();
      });
      server.hooks.ready.on(lookSoon);
    });
    account.shards.promoted.on(lookSoon);
    account.acknowledgements.acknowledged.on(({ args, keys, position, dataset }) => {
      const value = keys.includes(this.key ?? '') ? this.stored.get(args) : undefined;
      if (value === undefined) return;
      const write = { step: position, taker: account.shards.memberOf(dataset.node), value };
      if (this.writes.push(write) > 2 * WRITES_KEPT) this.writes = this.writes.slice(-WRITES_KEPT);
      if (this.hindranceOf(write.taker)) lookSoon();
    });
    run.acted.on((step) => 'run' in step || this.look());
  }

  sample(): void {
    this.looksLeft = LOOKS_PER_SAMPLE;
    this.look();
  }

  /** As a person would read it: a string's text, cut short, and any other value's type and size. */
  valueOn({ databases }: Server): string | undefined {
    const entry = this.key === undefined ? undefined : databases[0]?.keyspace.entries.get(this.key);
    if (!entry) return undefined;
    const { type, value } = entry;
    if (type !== 'string') return `${type}(${value.length})`;
    const isHuge = typeof value !== 'string' && value.length > 2 ** 16;
    return isHuge ? `${type}(${value.length})` : shortened(bytesOf(value as StringValue));
  }

  /** Whoever writes the key anew by hand has moved on, and an old loss beside the new value would seem to be about it. */
  private forgetLosses(key: Bytes, name: string): void {
    const lost = this.lostWrites(key, this.servers).filter(({ taker }) => taker.name === name);
    if (lost.length === 0) return;
    this.writes = this.writes.filter((write) => !lost.includes(write));
    this.givenUp.writes = this.givenUp.writes.filter((write) => !lost.includes(write));
  }

  private get servers(): ShardMember[] {
    return this.account.shards.all.flatMap(({ members }) => members).filter(({ gone }) => !gone);
  }

  private adopt(key: Bytes, dbIndex: number, server: Server): boolean {
    const purpose = purposeOf(server);
    const isWanted = purpose === 'operator' || (purpose === 'client' && this.key === undefined);
    if (!isWanted || dbIndex !== 0 || server.isReplica || this.looksLeft <= 0) return false;
    this.key = key;
    this.writes = [];
    this.givenUp.writes = [];
    return true;
  }

  private look(): void {
    const { key, states, servers } = this;
    const atMs = nsToMs(this.run.nowNs);
    if (key === undefined || atMs < 0) return;
    const { shards } = this.account;
    const shard = shards.shardOfKey(key);

    const lostWrites = this.lostWrites(key, servers);
    const copies: WatchedKeyState['copies'] = {};
    for (const server of servers) {
      const isConcerned =
        server.shard === shard ||
        (server.server && this.valueOn(server.server)) !== undefined ||
        lostWrites.some(({ taker }) => taker.name === server.name);
      if (isConcerned) copies[server.name] = this.copyOn(server, servers, lostWrites);
    }
    const state = { atMs, key: readable(key), master: shard?.masters[0]?.name, copies };
    if (JSON.stringify({ ...states.last, atMs }) !== JSON.stringify(state)) states.add(state);
  }

  /** A deposed master may still hold a write that the account has given up. Until it lets go, that is only stranded. */
  private lostWrites(key: Bytes, servers: readonly ShardMember[]): AcknowledgedWrite[] {
    const { lostWrites } = this.account;
    const count = lostWrites.countAt(Infinity);
    if (count !== this.givenUp.count) {
      const candidates = [...new Set([...this.givenUp.writes, ...this.writes])].slice(-2 * WRITES_KEPT);
      this.givenUp = { count, writes: candidates.filter(({ step }) => lostWrites.isLost(key, step)) };
    }
    return this.givenUp.writes.filter(
      ({ step }) => !servers.some(({ isRunning, position }) => isRunning && includes(position, step)),
    );
  }

  private copyOn(
    server: ShardMember,
    servers: readonly ShardMember[],
    lostWrites: readonly AcknowledgedWrite[],
  ): KeyCopy {
    const value = server.server && this.valueOn(server.server);
    const latest = this.writes.findLast(({ step }) => includes(server.position, step));
    const isOnlyHere =
      latest?.taker === server &&
      value !== undefined &&
      !lostWrites.includes(latest) &&
      !servers.some((other) => other !== server && includes(other.position, latest.step));
    const hindrance = isOnlyHere ? this.hindranceOf(server) : undefined;
    if (hindrance === 'stranded') return { value, standing: hindrance };
    // Each loss has a branch of the lineage to itself, and only the latest is named.
    const last = lostWrites.findLast(({ taker }) => taker.name === server.name);
    const first = lostWrites.find(({ step }) => step.branch === last?.step.branch);
    if (first && last) return { value, standing: 'lost', lost: [first.value, last.value] };
    const master = server.isRunning && server.follows ? server.topMaster : undefined;
    if (!master || !servers.includes(master)) return { value, standing: hindrance };
    const original = master.server && this.valueOn(master.server);
    const { reachability, silences, mismatches } = this.account;
    const silence = silences.of(server.name);
    const awaitsRetry = silence?.replica !== undefined && silence.to === server.name;
    const isLinked =
      reachability.canTalk(master.node, server.node) && !awaitsRetry && !mismatches.of(server.node);
    if (value !== original) return { value, standing: isLinked ? 'copying' : 'behind' };
    return { value, standing: value === undefined ? undefined : 'copied' };
  }

  /** What keeps a master from passing a write on. One that never had a replica has nothing to pass on. */
  private hindranceOf(master: ShardMember): 'stranded' | 'only' | undefined {
    const { members, masters } = master.shard;
    if (!master.isRunning || !isAwake(master.node) || !masters.includes(master)) return 'stranded';
    if (members.length === 1) return undefined;
    const replicas = members.filter(({ follows, node }) => follows === master && isAwake(node));
    if (replicas.length === 0) return 'only';
    return replicas.some(({ node }) => this.account.reachability.canTalk(master.node, node))
      ? undefined
      : 'stranded';
  }
}

function purposeOf({ currentClient }: Server): Endpoint['purpose'] | undefined {
  return (currentClient?.link?.socket as Endpoint | undefined)?.purpose;
}

export function shortened(bytes: Bytes): string {
  const text = readable(detached(bytes.slice(0, LONGEST_VALUE)));
  return bytes.length > LONGEST_VALUE ? `${text}…` : text;
}
