import { LOOPBACK } from '../../../sim/addresses.ts';
import type { Instance } from './instance.ts';
import { hasLabNames, type Layout } from './topology.ts';

/** An export's loopback addresses only stand in for the lab's own. While nothing is wrong with them, they go again. */
export function isUntouchedExport({ mode, servers, sentinels, watches }: Layout): boolean {
  const nodes = [...servers, ...sentinels];
  const addressOf = (node: Instance | undefined): string | undefined => node && `${LOOPBACK}:${node.port}`;
  const isOnLoopback = ({ host, isBridged, site, settings }: Instance): boolean =>
    host !== undefined &&
    !isBridged &&
    site.hosts.length === 0 &&
    !settings.some(({ name }) => name.includes('announce-'));
  const followsRightly = ({ isClustered, replicaOf, upstream }: Instance): boolean =>
    mode === 'cluster' ? isClustered : replicaOf?.values.join(':') === addressOf(upstream);
  const watchesRightly = ({ monitors }: Instance): boolean =>
    monitors.size === watches.length &&
    watches.every(({ name, master }) => monitors.get(name)?.address === addressOf(master));
  return (
    hasLabNames(servers) &&
    nodes.every(isOnLoopback) &&
    new Set(nodes.map(addressOf)).size === nodes.length &&
    servers.every(followsRightly) &&
    sentinels.every(watchesRightly)
  );
}
