import { toText } from '../../../sim/bytes.ts';
import { nsToMs } from '../../../sim/time.ts';
import { joinWords } from '../../../redis/protocol/quoting.ts';
import type { Call } from '../../calls/call.ts';
import { Track } from '../../history/track.ts';
import type { World } from '../../world/world.ts';
import type { Shard } from '../shards/shard.ts';
import type { Shards } from '../shards/shards.ts';
import type { Acknowledgements, Write } from './acknowledgements.ts';
import { includes } from './lineage.ts';
import { type LostWrites, shortened } from './lost-writes.ts';

/** How many writes had been applied twice by then, and the latest of them. */
export interface Doubling {
  atMs: number;
  count: number;
  client: string;
  /** Cut short, if it is long. */
  command: string;
}

interface Application {
  write: Write;
  shard: Shard;
}

/**
 * Writes that a program called once, and that changed data which already had them. A write that is sent again
 * after a failover has thrown its first execution away is in the data once, and so is not among them.
 */
export class DoubledWrites {
  readonly doublings = new Track<Doubling>();
  private readonly countsByClient = new Map<string, number>();
  private readonly applications = new WeakMap<Call, Application[] | 'counted'>();

  constructor(
    private readonly world: World,
    private readonly shards: Shards,
    private readonly lostWrites: LostWrites,
    acknowledgements: Acknowledgements,
  ) {
    acknowledgements.executed.on((write, client) => {
      const call = world.connections.callOf(client);
      if (call && !write.isDuplicate) this.onExecuted(call, write);
    });
  }

  countAt(ms: number): number {
    return this.doublings.at(ms)?.count ?? 0;
  }

  countOf(client: string): number {
    return this.countsByClient.get(client) ?? 0;
  }

  private onExecuted(call: Call, write: Write): void {
    const earlier = this.applications.get(call) ?? [];
    if (earlier === 'counted') return;
    const application = { write, shard: this.shards.memberOf(write.dataset.node).shard };
    const isRepeat = earlier.some((each) => this.isBuiltOn(application, each));
    this.applications.set(call, isRepeat ? 'counted' : [...earlier, application]);
    if (!isRepeat) return;
    const client = call.caller.name;
    const [name = '', ...args] = shortened(call.args);
    this.countsByClient.set(client, this.countOf(client) + 1);
    this.doublings.add({
      atMs: nsToMs(this.world.simulation.scheduler.nowNs),
      count: (this.doublings.last?.count ?? 0) + 1,
      client,
      command: toText(joinWords([name.toUpperCase(), ...args])),
    });
  }

  /** In a cluster, a key takes its writes along when it moves to another shard. */
  private isBuiltOn(later: Application, { write: { position, keys }, shard }: Application): boolean {
    if (includes(later.write.position, position)) return true;
    const hasMoved = this.world.scenario.topology.mode === 'cluster' && later.shard !== shard;
    return hasMoved && !this.lostWrites.isLost(keys[0] ?? '', position);
  }
}
