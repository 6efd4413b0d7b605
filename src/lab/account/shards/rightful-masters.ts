import type { Shard, ShardMember } from './shard.ts';

// The three rules of shards.ts. Each may find nobody, and the shard then keeps the master that it last had.

export function bySlots({ members }: Shard, owners: ReadonlySet<ShardMember>): ShardMember[] {
  return members.filter((member) => owners.has(member));
}

export function bySentinels({ members }: Shard, named: ShardMember): ShardMember[] {
  const master = named.topMaster ?? named;
  if (master.isRunningMaster) return [master];
  const standIn = members.findLast(
    (member) => member.isRunningMaster && member.promotedMs >= (master.endedMs ?? Infinity),
  );
  return [standIn ?? master];
}

export function byHand({ members }: Shard): ShardMember[] {
  const masters = members.filter(({ follows }) => follows === undefined);
  const rightful = masters.filter(({ isDeposed }) => !isDeposed);
  // A promotion that is simply undone gives the old master its place back.
  return rightful.length > 0 ? rightful : masters.filter(({ isRunning }) => isRunning).slice(0, 1);
}
