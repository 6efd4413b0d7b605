import type { Diagnosis, Explanation, Reason } from '../../../shared/diagnosis.ts';
import { nsToMs } from '../../../sim/time.ts';
import { Sentinel } from '../../../redis/sentinel/sentinel.ts';
import type { RedisNode } from '../../world/redis-node.ts';
import { isAwake } from '../reachability.ts';
import type { ShardMember } from '../shards/shard.ts';
import type { Evidence } from './diagnose.ts';

/** The first wrong address that keeps the master, one of its replicas or a sentinel from being found. */
export function wrongAddressesAround(master: ShardMember, { world, reachability }: Evidence): Reason[] {
  if (!world.addressing.mayMislead) return [];
  const awake = [...world.nodes.values()].filter(isAwake);
  const sought = [master, ...master.shard.members].map(({ node }) => node);
  for (const node of [...sought, ...awake.filter(({ isSentinel }) => isSentinel)].filter(isAwake)) {
    for (const observer of awake) {
      const address = reachability.whereabouts.wrongAddress(observer, node);
      if (address === undefined) continue;
      const hasMoved = world.addressing.movedNs.has(node.name);
      return [{ kind: 'wrongAddress', observer: observer.name, node: node.name, address, hasMoved }];
    }
  }
  return [];
}

/** A sentinel dials a dead master again at once, and looks its name up each time. If that is slow enough to cause TILT, TILT never ends. */
export function explainEndlessTilt(
  { node: master }: ShardMember,
  sentinels: readonly RedisNode[],
  { world }: Evidence,
): Explanation | undefined {
  const { dns } = world.simulation.network.addresses;
  if (dns.records.size === 0 || master.isUp || !master.machine.isOn) return undefined;
  const reasons = sentinels.flatMap(({ name, server }): Reason[] => {
    const sentinel = server?.existingPart(Sentinel);
    const hostname = [...(sentinel?.masters.values() ?? [])].find(
      ({ address: { ip, port } }) => world.nodeAt({ host: ip, port }) === master,
    )?.address.hostname;
    if (!sentinel || hostname === undefined) return [];
    const [delayMs, limitMs] = [nsToMs(dns.delayNsOf(hostname)), sentinel.periods['tilt-trigger']];
    return delayMs > limitMs
      ? [{ kind: 'slowLookUp', sentinel: name, name: hostname, delayMs, limitMs }]
      : [];
  });
  return reasons.length > 0 && reasons.length === sentinels.length
    ? { outlook: 'stuck', reasons: reasons.slice(0, 1) }
    : undefined;
}

export function misdirectedClients({ world, reachability }: Evidence): Diagnosis[] {
  if (!world.addressing.mayMislead) return [];
  return [...world.loads.values()].flatMap((client): Diagnosis[] => {
    const reason = reachability.whereabouts.misdirectionOf(client);
    return reason ? [{ outlook: 'stuck', reasons: [reason], client: client.name }] : [];
  });
}
