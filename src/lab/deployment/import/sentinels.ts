import { LIMITS } from '../../limits.ts';
import type { Addresses } from './addresses.ts';
import { type Findings, Instance, type Setting } from './instance.ts';
import { WHY } from './reasons.ts';
import { DEFAULT_PORT } from './replication.ts';
import { spelt } from './settings.ts';

/** One master, as the sentinels know it. */
export interface Watch {
  name: string;
  master: Instance;
  quorum: number;
}

const DEFAULT_QUORUM = 2;

/** Reads what the sentinels watch and, from files that they have rewritten, whom else they have met. */
export function watchesOf(findings: Findings, addresses: Addresses): Watch[] {
  const { instances, report } = findings;
  const described = instances.filter(({ isSentinel }) => isSentinel);
  const lines = described.flatMap((sentinel) =>
    sentinel.all('sentinel monitor').map((setting) => ({ sentinel, setting })),
  );
  const epochOf = ({ sentinel, setting }: (typeof lines)[0]): number =>
    Number(about(setting, sentinel, 'config-epoch')[0]?.values[1] ?? 0);
  const watches: Watch[] = [];
  for (const sentinel of described) identifyPeers(sentinel, described, addresses);
  // After a failover, the file with the highest epoch is right.
  for (const line of lines.sort((a, b) => epochOf(b) - epochOf(a))) {
    const { sentinel, setting } = line;
    const quorum = Number(setting.values[3]) || DEFAULT_QUORUM;
    const master =
      watches.find(({ name }) => name === setting.values[0])?.master ??
      masterOf(setting, sentinel, epochOf(line) > 0, findings, addresses);
    const watch = watches.find((each) => each.master === master);
    if (!watch) watches.push({ name: setting.values[0], master, quorum });
    else if (watch.quorum !== quorum)
      report.add('assumed', setting, spelt(setting), WHY.otherQuorum(watch.quorum));
    meetKnown(setting, sentinel, master, addresses);
  }
  const roots = instances.filter((each) => !each.isSentinel && !each.upstream);
  if (watches.length === 0 && described.length > 0 && roots.length === 1)
    watches.push({ name: 'mymaster', master: roots[0], quorum: Math.min(DEFAULT_QUORUM, described.length) });
  for (const { place, label } of described.filter((sentinel) => !sentinel.last('sentinel monitor')))
    report.add(
      'warning',
      place,
      label,
      watches.length > 0 ? WHY.watchAssumed(watches[0].master.label) : WHY.idleSentinel,
    );
  if (lines.length > 0) completeQuorum(lines[0].setting, watches[0].quorum, findings);
  placeBesideData(findings);
  for (const { master } of watches)
    if (!instances.some(({ upstream }) => upstream === master))
      report.add('warning', master.place, master.label, WHY.noReplicas);
  return watches;
}

function about(monitor: Setting, sentinel: Instance, topic: string): Setting[] {
  return sentinel.all(`sentinel ${topic}`).filter(({ values }) => values[0] === monitor.values[0]);
}

function identifyPeers(sentinel: Instance, described: readonly Instance[], addresses: Addresses): void {
  for (const {
    values: [, host, port, id],
  } of sentinel.all('sentinel known-sentinel')) {
    const peer = id && described.find((each) => each.value('sentinel myid') === id);
    if (peer) addresses.assign(peer, { host, port: Number(port) });
  }
}

function masterOf(
  monitor: Setting,
  from: Instance,
  hasFailedOver: boolean,
  { report }: Findings,
  addresses: Addresses,
): Instance {
  const [, host, port] = monitor.values;
  const watched = addresses.resolve({
    host,
    port: Number(port) || DEFAULT_PORT,
    role: 'master',
    place: monitor,
    from,
  });
  const { root } = watched;
  if (root === watched) return watched;
  if (!hasFailedOver) {
    report.add('warning', monitor, spelt(monitor), WHY.watchesReplica(root.label));
    return root;
  }
  watched.upstream = undefined;
  root.upstream = watched;
  return watched;
}

function meetKnown(monitor: Setting, from: Instance, master: Instance, addresses: Addresses): void {
  for (const role of ['replica', 'sentinel'] as const) {
    for (const place of about(monitor, from, `known-${role}`)) {
      const met = addresses.resolve({
        host: place.values[1],
        port: Number(place.values[2]),
        role,
        place,
        from,
      });
      if (role === 'replica' && met !== master.root) met.upstream = master;
    }
  }
}

/** People paste one sentinel.conf for all their sentinels. Compose says how many there are. */
function completeQuorum(monitor: Setting, quorum: number, { instances, report }: Findings): void {
  const sentinels = instances.filter(({ isSentinel }) => isSentinel);
  if (sentinels.length >= quorum) return;
  const count = 2 * quorum - 1;
  if (sentinels.length > 1 || sentinels[0].container || sentinels[0].isRunning || count > LIMITS.nodes)
    return report.add('warning', monitor, spelt(monitor), WHY.fewSentinels);
  report.add('assumed', monitor, spelt(monitor), WHY.moreSentinels(count));
  for (let number = 2; number <= count; number++)
    instances.push(
      Object.assign(new Instance(`sentinel ${number}`, monitor, true), { impliedRole: 'sentinel' }),
    );
}

/** A sentinel's file names every address but its own. */
function placeBesideData({ instances, report }: Findings): void {
  const hostsOf = (isSentinel: boolean): Set<string> =>
    new Set(instances.flatMap((each) => (each.isSentinel === isSentinel && each.address) || []));
  const [watching, serving] = [hostsOf(true), hostsOf(false)];
  const unplaced = instances.filter((each) => each.isSentinel && !each.address && !each.container);
  const bare = [...serving].filter((host) => !watching.has(host));
  if (unplaced.length !== 1 || bare.length !== 1 || ![...watching].some((host) => serving.has(host))) return;
  unplaced[0].address = bare[0];
  report.add('assumed', unplaced[0].place, unplaced[0].label, WHY.besideData(bare[0]));
}
