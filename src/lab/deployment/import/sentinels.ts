import { isIpAddress } from '../../../sim/addresses.ts';
import { LIMITS } from '../../limits.ts';
import { ADDRESS_WHY } from './address-reasons.ts';
import { type Addresses, isAddress } from './addresses.ts';
import { announcementOf } from './announcements.ts';
import { type Findings, Instance, type Setting } from './instance.ts';
import { WHY } from './reasons.ts';
import { masterIn } from './replication.ts';
import type { Report } from './report.ts';
import { spelt } from './settings.ts';

/** One master, as most of the sentinels know it. */
export interface Watch {
  name: string;
  master: Instance;
  quorum: number;
}

interface MonitorLine {
  sentinel: Instance;
  setting: Setting;
  name: string;
  /** It rises with each failover that this sentinel has heard of. */
  epoch: number;
}

const DEFAULT_QUORUM = 2;

/** Reads what each sentinel watches and, from files that they have rewritten, whom else they have met. */
export function watchesOf(findings: Findings, addresses: Addresses): Watch[] {
  const { instances, report } = findings;
  const described = instances.filter(({ isSentinel }) => isSentinel);
  for (const sentinel of described) sentinel.monitors = new Map();
  keepSharedIds(described, report);
  const lines = described.flatMap(monitorLinesOf);
  const countOf = ({ name }: MonitorLine): number => lines.filter((line) => line.name === name).length;
  for (const sentinel of described) identifyPeers(sentinel, described, addresses);
  const watches: Watch[] = [];
  const ordered = lines.toSorted((a, b) => b.epoch - a.epoch || countOf(b) - countOf(a));
  for (const line of ordered) {
    const { sentinel, setting, name, epoch } = line;
    const quorum = Number(setting.values[3]) || DEFAULT_QUORUM;
    // After a failover, the file with the highest epoch is right, and the others will hear of it.
    const newer = ordered
      .find((other) => other.name === name && other.epoch > epoch)
      ?.sentinel.monitors.get(name);
    const { master, address } = newer ?? watchedBy(line, findings, addresses);
    sentinel.monitors.set(name, { master, address, quorum });
    if (!watches.some((each) => each.name === name || each.master === master.root))
      watches.push({ name, master: master.root, quorum });
    if (!newer) meetKnown(line, master, findings, addresses);
  }
  assumeWatches(described, watches, findings);
  if (lines.length > 0) completeQuorum(lines[0].setting, watches[0].quorum, findings);
  placeBesideData(findings, addresses);
  for (const { master } of watches)
    if (!instances.some(({ upstream }) => upstream === master))
      report.add('warning', master.place, master.label, WHY.noReplicas);
  return watches;
}

/** An id of its own changes nothing, but one that came with a copied file does. */
function keepSharedIds(sentinels: readonly Instance[], report: Report): void {
  const ids = sentinels.map((sentinel) => sentinel.value('sentinel myid'));
  for (const [index, sentinel] of sentinels.entries()) {
    const line = sentinel.last('sentinel myid');
    if (!line || ids.indexOf(ids[index]) === ids.lastIndexOf(ids[index])) continue;
    sentinel.config = { ...sentinel.config, sentinel: `myid ${line.values[0]}` };
    report.add('warning', line, spelt(line), WHY.sameId);
  }
}

function monitorLinesOf(sentinel: Instance): MonitorLine[] {
  return sentinel.all('sentinel monitor').map((setting) => {
    const [name] = setting.values;
    return {
      sentinel,
      setting,
      name,
      epoch: Number(about(sentinel, name, 'config-epoch')[0]?.values[1] ?? 0),
    };
  });
}

function about(sentinel: Instance, name: string, topic: string): Setting[] {
  return sentinel.all(`sentinel ${topic}`).filter(({ values }) => values[0] === name);
}

function identifyPeers(sentinel: Instance, described: readonly Instance[], addresses: Addresses): void {
  for (const {
    values: [, host, , id],
  } of sentinel.all('sentinel known-sentinel')) {
    const peer = id && described.find((each) => each.value('sentinel myid') === id);
    if (peer) addresses.assign(peer, { host });
  }
}

function watchedBy(
  { sentinel, setting, epoch }: MonitorLine,
  { instances, report }: Findings,
  addresses: Addresses,
): { master: Instance; address: string | undefined } {
  const reference = masterIn(setting, sentinel);
  const master = addresses.resolve(reference);
  const { root } = master;
  if (root !== master && epoch > 0) {
    repoint(master, undefined, report);
    repoint(root, master, report);
  } else if (root !== master) report.add('warning', setting, spelt(setting), WHY.watchesReplica(root.label));
  const host = sentinel.isOlderThan(6, 2)
    ? lookedUpOnce(reference.host, master, sentinel, instances)
    : reference.host;
  return { master, address: isAddress(host, reference.port) ? `${host}:${reference.port}` : undefined };
}

/**
 * A sentinel before 6.2 looks a name up when it first meets it, and from then on knows only the address. The
 * lab's would look names up again and again, so it is allowed to only where some name cannot be replaced.
 */
function lookedUpOnce(
  name: string,
  master: Instance,
  sentinel: Instance,
  instances: readonly Instance[],
): string {
  const attachment = master.container?.networks.find(({ names }) => names.includes(name.toLowerCase()));
  const host = isIpAddress(name) ? name : (attachment?.address ?? name);
  const announced = instances.flatMap((each) => announcementOf(each, 'ip')?.values[0] ?? []);
  if (![host, ...announced].every(isIpAddress)) sentinel.config['resolve-hostnames'] = 'yes';
  return host;
}

/** A failover has changed whom it follows, which its own file does not show. */
function repoint(server: Instance, upstream: Instance | undefined, report: Report): void {
  const line = server.replicaOf;
  if (server.upstream === upstream) return;
  // A flag would undo the failover at the next restart.
  if (line)
    report.add(
      line.isFlag ? 'unknown' : 'assumed',
      line,
      spelt(line),
      WHY.failedOver((upstream ?? server).label),
    );
  server.upstream = upstream;
  server.forgetReplicaOf();
}

function meetKnown(
  { sentinel: from, name }: MonitorLine,
  master: Instance,
  { instances, report }: Findings,
  addresses: Addresses,
): void {
  const peerCounts = {
    replica: instances.filter(({ upstream, root }) => upstream && root === master.root).length,
    sentinel: instances.filter(({ isSentinel }) => isSentinel).length - 1,
  };
  for (const role of ['replica', 'sentinel'] as const) {
    const known = about(from, name, `known-${role}`);
    // If it remembers more peers than the files describe, some of them may run elsewhere.
    const why = known.length > peerCounts[role] ? WHY.staleMemory : WHY.formerAddress;
    for (const place of known) {
      const reference = { host: place.values[1], port: Number(place.values[2]), role, place, from };
      const met = from.container ? addresses.statedAt(reference) : addresses.resolve(reference);
      if (!met) report.add('unknown', place, spelt(place, 3), why);
      if (!met || role !== 'replica' || met === master.root) continue;
      if (!from.container) repoint(met, master, report);
      else if (met.root !== master.root)
        report.add('unknown', place, spelt(place, 3), WHY.madeReplica(met.label));
    }
  }
}

/** For a sentinel whose file could not be read, or that is only mentioned. Any other watches just what it says. */
function assumeWatches(
  sentinels: readonly Instance[],
  watches: Watch[],
  { instances, report }: Findings,
): void {
  const silent = sentinels.filter(({ monitors, impliedRole }) => monitors.size === 0 && !impliedRole);
  const roots = instances.filter((each) => !each.isSentinel && !each.upstream);
  if (watches.length === 0 && silent.some(({ isIncomplete }) => isIncomplete) && roots.length === 1)
    watches.push({ name: 'mymaster', master: roots[0], quorum: Math.min(DEFAULT_QUORUM, sentinels.length) });
  for (const { place, label, isIncomplete, monitors } of silent) {
    const assumed = isIncomplete ? watches : [];
    for (const { name, master, quorum } of assumed)
      monitors.set(name, { master, quorum, address: undefined });
    if (assumed.length > 0) report.add('unknown', place, label, WHY.watchAssumed(assumed[0].master.label));
    else report.add('warning', place, label, WHY.idleSentinel);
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
      Object.assign(new Instance(`sentinel ${number}`, monitor, true), {
        impliedRole: 'sentinel',
        // On one machine, they cannot all have one port.
        impliedPort: sentinels[0].port + (sentinels[0].site.usesLoopback ? number - 1 : 0),
      }),
    );
}

/** A sentinel's file names every address but its own. */
function placeBesideData({ instances, report }: Findings, addresses: Addresses): void {
  const hostsOf = (isSentinel: boolean): Set<string> =>
    new Set(instances.flatMap((each) => (each.isSentinel === isSentinel && each.site.address) || []));
  const [watching, serving] = [hostsOf(true), hostsOf(false)];
  const unplaced = instances.filter((each) => each.isSentinel && !each.site.address && !each.container);
  const bare = [...serving].filter((host) => !watching.has(host));
  if (unplaced.length !== 1 || bare.length !== 1 || ![...watching].some((host) => serving.has(host))) return;
  addresses.assign(unplaced[0], { host: bare[0] });
  report.add('assumed', unplaced[0].place, unplaced[0].label, ADDRESS_WHY.besideData(bare[0]));
}
