import { checkDirectives, PER_MASTER } from './config-lines.ts';
import type { Path, Problem } from './problems.ts';
import { engineOf, hasStack, type RosterEntry, rosterOf } from './roster.ts';
import type { Topology } from './schema.ts';
import { masterNamesOf } from './shards.ts';

const OF_MONITOR = [...PER_MASTER, 'rename-command'];
const MASTER_NAME = /^[!#-&(-[\]-~]{1,200}$/;

/** A wrong address is no problem here, as it is there to be run. Only what cannot be built is one. */
export function problemsWithWiring(topology: Topology): Problem[] {
  const roster = rosterOf(topology);
  const problems = roster.flatMap((node) => {
    const at = ['topology', 'nodes', node.name];
    const { role, flags = {}, container } = node;
    const owner = roster.find(({ name }) => name === container);
    return [
      ...checkDirectives(flags, role === 'sentinel', [...at, 'flags'], engineOf(topology, node), true),
      ...problemsWithMonitors(topology, node, [...at, 'monitors']),
      ...refusalIf(
        typeof container === 'string' && typeof owner?.container !== 'object',
        [...at, 'container'],
        'expected a node that has a container of its own',
      ),
      ...refusalIf(
        node.publish !== undefined && hasStack(node),
        [...at, 'publish'],
        'allowed only without container and addresses; a container has ports',
      ),
    ];
  });
  const beside = topology.clients?.beside;
  const isBesideNobody =
    beside !== undefined && !roster.some((node) => node.name === beside && hasStack(node));
  return [
    ...problems,
    ...refusalIf(
      isBesideNobody,
      ['topology', 'clients', 'beside'],
      'expected a node that has a container or addresses',
    ),
  ];
}

function refusalIf(isWrong: boolean, path: Path, message: string): Problem[] {
  return isWrong ? [{ path, message }] : [];
}

function problemsWithMonitors(topology: Topology, node: RosterEntry, at: Path): Problem[] {
  if (node.monitors === undefined) return [];
  if (node.role !== 'sentinel') return [{ path: at, message: 'allowed only on a sentinel' }];
  return Object.entries(node.monitors).flatMap(([master, { address, config = {} }]) => {
    const path = [...at, master, 'config'];
    const { 'rename-command': _, ...settings } = config;
    const strangers = Object.keys(config).filter((name) => !OF_MONITOR.includes(name));
    return [
      ...refusalIf(!MASTER_NAME.test(master), [...at, master], 'expected a name without spaces or quotes'),
      ...refusalIf(
        address === undefined && !masterNamesOf(topology).includes(master),
        [...at, master],
        'expected an address, as no master has this name',
      ),
      ...refusalIf(strangers.length > 0, [...path, strangers[0]], `expected one of ${OF_MONITOR.join(', ')}`),
      ...(strangers.length > 0 ? [] : checkDirectives(settings, true, path, engineOf(topology, node))),
    ];
  });
}
