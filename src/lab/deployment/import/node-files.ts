import type { NodeOptions } from '../../scenario/schema.ts';
import { baseOf } from './files.ts';
import type { Instance } from './instance.ts';
import type { Hosts } from './placement.ts';
import { WHY } from './reasons.ts';
import type { Place, Report } from './report.ts';

/** What a node can save, and what of that is still there at its next start. */
export function fileOptionsOf(
  node: Instance,
): Pick<NodeOptions, 'configFile' | 'storage' | 'failsAt' | 'attachedLive'> {
  const kind = node.storage?.kind;
  return {
    configFile: configFileOf(node),
    storage: kind === 'tmpfs' ? kind : kind === 'read-only' ? 'readOnly' : undefined,
    failsAt: node.exit?.at,
    attachedLive: node.isAttachedLive || undefined,
  };
}

function configFileOf({ configFile, hasConfigFile }: Instance): NodeOptions['configFile'] {
  if (!hasConfigFile) return 'none';
  if (configFile?.access === 'read-only') return 'readOnly';
  if (configFile?.isRegenerated) return 'regenerated';
  return configFile?.access === 'unsavable' ? 'mounted' : undefined;
}

/** Ends the nodes that real Redis would not start, for a file that is locked or that it cannot rewrite. */
export function findExits(nodes: readonly Instance[], hosts: Hosts): void {
  const lockers = new Map<string, string>();
  for (const node of nodes) {
    const monitor = node.all('sentinel monitor').find(({ isIncluded }) => isIncluded);
    if (monitor && !node.configFile?.isRegenerated)
      node.exit ??= { at: 'restart', place: monitor, why: WHY.includedMonitor };
    if (!node.isClustered || !node.storage?.sharedAs) continue;
    const file = `${hosts.byNode.get(node)}:${node.storage.sharedAs}/${clusterFileOf(node)}`;
    const locker = lockers.get(file);
    if (locker) node.exit ??= { at: 'start', place: node.storage.place, why: WHY.lockedClusterFile(locker) };
    else lockers.set(file, node.label);
  }
}

/** Warns of files that will fail a node, and finds those that several nodes would overwrite. */
export function reportFiles(nodes: readonly Instance[], report: Report): void {
  const sharers = new Map<string, { place: Place; labels: string[] }>();
  const saves = (node: Instance, file: string, place: Place): void => {
    const entry = sharers.get(file) ?? { place, labels: [] };
    sharers.set(file, { ...entry, labels: [...entry.labels, node.label] });
  };
  for (const node of nodes) {
    const { configFile, storage, exit, isSentinel, label } = node;
    if (exit) report.add('warning', exit.place, label, exit.why);
    if (isSentinel && configFile?.access === 'read-only')
      report.add('warning', configFile.place, configFile.path, WHY.readOnlyConfig);
    if (!isSentinel && storage?.kind === 'tmpfs') report.add('warning', storage.place, label, WHY.tmpfs);
    // Only Sentinel makes a server save its config.
    if (configFile?.sharedAs && configFile.access === 'writable' && nodes.some((each) => each.isSentinel))
      saves(node, configFile.sharedAs, configFile.place);
    if (storage?.sharedAs && !isSentinel && exit?.at !== 'start')
      saves(node, `${storage.sharedAs}/${dataFileOf(node)}`, storage.place);
  }
  for (const [file, { place, labels }] of sharers)
    if (labels.length > 1)
      report.add('unknown', place, `${baseOf(file)} (${labels.join(', ')})`, WHY.sharedFile);
}

/** The one that it loads at start. */
export function dataFileOf(server: Instance): string {
  const isAppending = server.value('appendonly')?.toLowerCase() === 'yes';
  return isAppending
    ? (server.value('appendfilename') ?? 'appendonly.aof')
    : (server.value('dbfilename') ?? 'dump.rdb');
}

function clusterFileOf(server: Instance): string {
  return server.value('cluster-config-file') ?? 'nodes.conf';
}
