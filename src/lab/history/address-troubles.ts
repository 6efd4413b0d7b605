import { upstreamAddressOf } from '../../redis/replication/inspect.ts';
import { Sentinel } from '../../redis/sentinel/sentinel.ts';
import { SECOND } from '../../sim/time.ts';
import type { Account } from '../account/account.ts';
import type { Member } from '../world/member.ts';
import { RedisNode } from '../world/redis-node.ts';

export type AddressTrouble =
  | { kind: 'lookingUp'; name: string; isInTilt: boolean }
  | { kind: 'nameGone'; name: string }
  | { kind: 'nameSlow'; name: string }
  | { kind: 'justMoved'; ip: string }
  | { kind: 'cannotReach'; address: string }
  | { kind: 'stillConnected'; node: string }
  | { kind: 'aliased'; name: string }
  | { kind: 'behindNat'; ip: string }
  | { kind: 'forwarding'; node: string | undefined };

/** A move is news for this long, and after that for as long as the node has not been found. */
const MOVE_SHOWN_NS = 3 * SECOND;
/** Look-ups that follow one another closely are shown as one wait. */
const BETWEEN_LOOK_UPS_NS = SECOND / 2;

export function addressTrouble(member: Member, nowNs: number, account: Account): AddressTrouble | undefined {
  const { world, names, reachability } = account;
  if (member === world.proxy && member.isUp) {
    const master = world.proxy.proxy?.master;
    return { kind: 'forwarding', node: master && names.ofAddress(master.host, master.port) };
  }
  if (!world.addressing.mayMislead) return undefined;
  if (member instanceof RedisNode) return ofNode(member, nowNs, account);
  const misdirection = reachability.whereabouts.misdirectionOf(member);
  if (misdirection?.kind === 'staleConnection') return { kind: 'stillConnected', node: misdirection.node };
  if (misdirection?.kind === 'nameUnresolved') return { kind: 'nameGone', name: misdirection.name };
  return misdirection && { kind: 'cannotReach', address: misdirection.address.replace(/:\d+$/, '') };
}

function ofNode(
  node: RedisNode,
  nowNs: number,
  { world, reachability }: Account,
): AddressTrouble | undefined {
  const { name, ip, isUp, process, server } = node;
  const { records } = world.simulation.network.addresses.dns;
  const lookUp = isUp ? process?.lastSlowLookUp : undefined;
  if (lookUp && nowNs < lookUp.endNs + BETWEEN_LOOK_UPS_NS)
    return {
      kind: 'lookingUp',
      name: lookUp.name,
      isInTilt: server?.existingPart(Sentinel)?.tilt.isOn ?? false,
    };
  const own = records.get(name);
  if (own && own.target === undefined) return { kind: 'nameGone', name };
  if (own && own.delayNs > 0) return { kind: 'nameSlow', name };
  if (!isUp) return undefined;
  const movedNs = world.addressing.movedNs.get(name);
  const isSought = (other: RedisNode): boolean =>
    other.isUp && reachability.whereabouts.wrongAddress(other, node) !== undefined;
  if (movedNs !== undefined && (nowNs - movedNs < MOVE_SHOWN_NS || [...world.nodes.values()].some(isSought)))
    return { kind: 'justMoved', ip };
  const upstream = server && upstreamAddressOf(server);
  if (upstream && world.nodeAt(upstream)?.isUp && !world.addressing.reached(upstream, node))
    return { kind: 'cannotReach', address: upstream.host };
  const [alias] = [...records].find(([each, { target }]) => target === name && each !== name) ?? [];
  if (alias !== undefined) return { kind: 'aliased', name: alias };
  return node.plan.publish === undefined ? undefined : { kind: 'behindNat', ip };
}
