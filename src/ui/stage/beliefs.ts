import type { MemberState } from '../../lab/history/member-state.ts';
import type { NodeRow } from '../../redis/cluster/inspect.ts';
import { nameAt } from '../state/members.ts';
import type { Card, Scene } from './cards.ts';

export interface Belief {
  role: Card['role'];
  follows?: string;
  health: 'ok' | 'suspected' | 'failed';
}

/** What one member holds true of the others, by name. `table` is a cluster node's own CLUSTER NODES. */
export function beliefsOf(
  observer: MemberState,
  names: Record<string, string>,
  table: readonly NodeRow[] | undefined,
): Map<string, Belief> {
  const beliefs = new Map<string, Belief>();
  const at = (address: { ip: string; port: number }): string => nameAt(names, address);
  const health = ({ downSinceAtMs }: { downSinceAtMs: number | null }): Belief['health'] =>
    downSinceAtMs === null ? 'ok' : 'suspected';
  for (const master of observer.sentinel?.masters ?? []) {
    beliefs.set(at(master), {
      role: 'master',
      health: master.opinion === 'odown' ? 'failed' : health(master),
    });
    for (const replica of master.replicas)
      beliefs.set(at(replica), { role: 'replica', follows: at(master), health: health(replica) });
    for (const peer of master.peers)
      beliefs.set(names[peer.id] ?? at(peer), { role: 'sentinel', health: health(peer) });
  }
  if (observer.cluster) {
    for (const row of table ?? []) {
      const healths = { ok: 'ok', pfail: 'suspected', fail: 'failed' } as const;
      const role = row.role === 'handshake' ? 'spare' : row.role;
      beliefs.set(names[row.id] ?? at(row), {
        role,
        follows: names[row.masterId ?? ''],
        health: healths[row.opinion],
      });
    }
  } else if (observer.replication) {
    const { master, replicas } = observer.replication;
    if (master && observer.follows)
      beliefs.set(observer.follows, { role: 'master', health: master.isLinkUp ? 'ok' : 'suspected' });
    for (const replica of replicas)
      beliefs.set(at(replica), { role: 'replica', follows: observer.name, health: 'ok' });
  }
  for (const [server, { ok }] of Object.entries(observer.client?.flows ?? {})) {
    beliefs.set(server, { role: 'master', health: ok > 0 ? 'ok' : 'suspected' });
  }
  beliefs.delete(observer.name);
  return beliefs;
}

/** The same cards, redrawn from those beliefs. The observer alone stays as it is. */
export function believedCards(
  cards: readonly Card[],
  observer: string,
  beliefs: Map<string, Belief>,
  { text }: Scene,
): Card[] {
  return cards.map((card) => {
    if (card.name === observer) return card;
    const belief = beliefs.get(card.name);
    const bare: Card = {
      ...card,
      follows: undefined,
      status: undefined,
      timer: undefined,
      title: undefined,
      tally: undefined,
      holding: undefined,
      watches: [],
      state: undefined,
    };
    if (!belief) return { ...bare, look: 'unknown' };
    const { role, follows, health } = belief;
    if (health === 'ok') return { ...bare, role, follows, look: 'normal' };
    return {
      ...bare,
      role,
      follows,
      look: health,
      status: { text: text.thoughtDown, tone: health === 'failed' ? 'fault' : 'suspicion' },
    };
  });
}
