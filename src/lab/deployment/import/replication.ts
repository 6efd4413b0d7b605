import type { Addresses } from './addresses.ts';
import type { Findings, Instance } from './instance.ts';
import { WHY } from './reasons.ts';
import { spelt } from './settings.ts';

export const DEFAULT_PORT = 6379;

export function linkReplicas({ instances, report }: Findings, addresses: Addresses): void {
  for (const replica of instances) {
    const setting = replica.replicaOf;
    if (!setting || replica.isSentinel) continue;
    const [host, port] = setting.values;
    const upstream = addresses.resolve({
      host,
      port: Number(port) || DEFAULT_PORT,
      role: 'master',
      place: setting,
      from: replica,
    });
    if (upstream.root === replica) report.add('refused', setting, spelt(setting), WHY.circle);
    else replica.upstream = upstream;
  }
}

/** Dropping passwords would hide one of the commonest reasons that a failover fails. */
export function comparePasswords(
  servers: readonly Instance[],
  sentinels: readonly Instance[],
  { report }: Findings,
): void {
  const guarded = servers.filter((server) => server.value('requirepass'));
  const refuserOf = (offered: readonly unknown[], peers: readonly Instance[]): Instance | undefined =>
    peers.find((peer) => !offered.includes(peer.value('requirepass')));
  for (const node of [...servers, ...sentinels]) {
    if (
      node.impliedRole ||
      node.isIncomplete ||
      (node.isSentinel && !node.last('sentinel monitor')) ||
      node.settings.some(({ name }) => /^(masteruser|sentinel auth-user)$/.test(name))
    )
      continue;
    // Where failovers happen, any node of a shard may come to follow any other.
    const mayFollow = (peer: Instance): boolean =>
      sentinels.length > 0 || node.isClustered
        ? peer !== node && peer.root === node.root
        : peer === node.upstream;
    const refuser = node.isSentinel
      ? refuserOf(
          node.all('sentinel auth-pass').map(({ values }) => values[1]),
          guarded,
        )
      : refuserOf([node.value('masterauth')], guarded.filter(mayFollow));
    const directive = node.isSentinel ? 'auth-pass' : 'masterauth';
    if (refuser)
      report.add('warning', node.place, node.label, WHY.passwordMismatch(directive, refuser.label));
  }
}
