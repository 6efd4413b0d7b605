import { isIpAddress, LOOPBACK } from '../../../sim/addresses.ts';
import { addressIn } from '../../scenario/wiring.ts';
import { busPortOf } from '../../world/config-files.ts';
import { ADDRESS_WHY } from './address-reasons.ts';
import { Addresses } from './addresses.ts';
import { readOwnAddresses } from './announcements.ts';
import { membersFromCreation } from './cluster-creation.ts';
import { hasTable, membersFromTable } from './cluster-table.ts';
import type { Findings, Instance } from './instance.ts';
import { WHY } from './reasons.ts';
import { linkReplicas, noteStatedMasters } from './replication.ts';
import { watchesOf } from './sentinels.ts';
import { inLabOrder, type Layout } from './topology.ts';

/** Which of the instances make up the deployment, and who is meant to follow and watch whom. */
export function layoutOf(findings: Findings): Layout {
  const { instances, creations } = findings;
  readWildcardsAsLoopback(findings);
  const addresses = new Addresses(findings);
  readOwnAddresses(findings, addresses);
  const isCluster =
    hasTable(findings) || creations.length > 0 || instances.some(({ isClustered }) => isClustered);
  const layout = (isCluster ? clusterLayoutOf : replicatedLayoutOf)(findings, addresses);
  addresses.sites.shareLoopback([...layout.servers, ...layout.sentinels]);
  return layout;
}

/** Linux takes a connection to 0.0.0.0 for one to the caller's own loopback. */
function readWildcardsAsLoopback({ instances, creations }: Findings): void {
  const replaced = (words: string[]): string[] =>
    words.map((word) => word.replace(/^0\.0\.0\.0(?=:|$)/, LOOPBACK));
  for (const setting of instances.flatMap(({ settings }) => settings))
    if (/^(replicaof|sentinel monitor)$|announce-ip$/.test(setting.name))
      setting.values = replaced(setting.values);
  for (const creation of creations) creation.words = replaced(creation.words);
}

/** A folder may hold several Compose projects that have nothing to do with each other, and a verdict is about one. */
export function reportOtherDeployments(
  { watches }: Layout,
  inUse: readonly Instance[],
  { instances, report }: Findings,
): void {
  const projectOf = ({ container }: Instance): string | undefined => container?.project;
  const projects = new Set(inUse.map(projectOf));
  const isLeftOut = (node: Instance): boolean =>
    Boolean(node.replicaOf ?? node.isClustered) && !projects.has(projectOf(node));
  const watchesAnother = ({ monitors }: Instance): boolean =>
    watches.some(({ name, master }) => projectOf(monitors.get(name)?.master ?? master) !== projectOf(master));
  const other = instances.find((node) => node.container && (isLeftOut(node) || watchesAnother(node)));
  if (other) report.add('unknown', other.place, other.label, WHY.severalDeployments);
}

function clusterLayoutOf(findings: Findings, addresses: Addresses): Layout {
  const { instances, report } = findings;
  const isTabled = hasTable(findings);
  const members = (isTabled ? membersFromTable : membersFromCreation)(findings, addresses);
  for (const member of members.filter(
    ({ impliedRole, isRunning }) => !impliedRole && !isRunning && !isTabled,
  )) {
    const { place, label, knownAs, isClustered, isIncomplete } = member;
    if (knownAs && member.isOlderThan(7, 0) && !isIpAddress(addressIn(knownAs).host))
      report.add('unknown', findings.creations[0], knownAs, WHY.oldCreation);
    reportBusPort(member, findings);
    if (isClustered || isIncomplete) continue;
    member.config = { ...member.config, 'cluster-enabled': 'no' };
    report.add('warning', place, label, WHY.notClustered);
  }
  if (!isTabled) reportOldMeeting(members, findings);
  const spares = instances.filter((each) => each.container && each.isClustered && !members.includes(each));
  for (const spare of spares) spare.isSpare = true;
  return { mode: 'cluster', servers: inLabOrder([...members, ...spares]), sentinels: [], watches: [] };
}

/** The lab's redis-cli introduces the nodes at the bus port that one announces. Before 7.0 it took the usual one. */
function reportOldMeeting(members: readonly Instance[], { report }: Findings): void {
  for (const member of members.filter((each) => each.isOlderThan(7, 0))) {
    const line = member.last('cluster-announce-bus-port');
    const port = member.knownAs && addressIn(member.knownAs).port;
    if (line && port && Number(line.values[0]) !== busPortOf(port))
      report.add('unknown', line, line.name, ADDRESS_WHY.oldMeeting);
  }
}

/** The commonest reason that `redis-cli --cluster create` waits for ever. */
function reportBusPort(
  { container, isBridged, knownAs, site, port, place, settings }: Instance,
  { report }: Findings,
): void {
  if (!container || !isBridged || !knownAs || !site.hosts.includes(addressIn(knownAs).host)) return;
  const busPort =
    Number(settings.findLast(({ name }) => name === 'cluster-port')?.values[0]) || busPortOf(port);
  if (!container.ports.some(({ target }) => target === busPort))
    report.add('warning', container.ports.at(0)?.place ?? place, knownAs, ADDRESS_WHY.closedBusPort(busPort));
}

function replicatedLayoutOf(findings: Findings, addresses: Addresses): Layout {
  const { instances } = findings;
  noteStatedMasters(findings, addresses);
  linkReplicas(findings, addresses);
  const watches = watchesOf(findings, addresses);
  const servers = instances.filter(({ isSentinel }) => !isSentinel);
  const isReplicated = servers.some(({ upstream }) => upstream);
  const isWatched = ({ root }: Instance): boolean => watches.some(({ master }) => master === root);
  const isInShard = (server: Instance): boolean =>
    isWatched(server) || servers.some(({ upstream, root }) => upstream && root === server.root);
  if (isReplicated || watches.length > 0) for (const server of servers) server.isSpare = !isInShard(server);
  if (watches.length === 0)
    return { mode: isReplicated ? 'replication' : 'standalone', servers, sentinels: [], watches };
  return {
    mode: 'sentinel',
    servers: servers.filter((server) => server.isSpare || isWatched(server)),
    sentinels: instances.filter(({ isSentinel }) => isSentinel),
    watches,
  };
}
