import { clusterNodeTable, type NodeRow } from '../../redis/cluster/inspect.ts';
import type { Run } from '../run.ts';
import type { ProbeContext } from './probe.ts';

/** One cluster node's own CLUSTER NODES. */
export const nodeTableProbe = {
  fromRun(run: Run, _: ProbeContext, query: { node: string }): NodeRow[] {
    const node = run.world.nodes.get(query.node);
    return node?.isUp && node.server ? clusterNodeTable(node.server) : [];
  },
};
