import { defaultMasterName } from '../../../shared/building.ts';
import { DEFAULT_ENGINE, type EngineName } from '../../../shared/engines.ts';
import { areEqual, formatRange } from '../../../redis/cluster/slots/ranges.ts';
import { evenSlotRanges } from '../../../sharding/slots.ts';
import type { Directives } from '../../scenario/fields.ts';
import { defaultMastersOf, startingName } from '../../scenario/roster.ts';
import type { Mode, NodeOptions, Topology } from '../../scenario/schema.ts';
import type { Monitor } from '../../scenario/wiring.ts';
import { clientsBeside } from './access.ts';
import { watchDirectivesOf } from './directives.ts';
import type { Instance } from './instance.ts';
import { fileOptionsOf } from './node-files.ts';
import type { Hosts } from './placement.ts';
import { printable } from './report.ts';
import type { Watch } from './sentinels.ts';
import { wiringOf } from './wiring.ts';

export interface Layout {
  mode: Mode;
  servers: Instance[];
  sentinels: Instance[];
  watches: Watch[];
}

/** As in an export. Such nodes keep their names. */
export function hasLabNames(servers: readonly Instance[]): boolean {
  return servers.every(({ container }) => /^[mrn]\d+$/.test(container?.names[0] ?? ''));
}

export function inLabOrder(servers: Instance[]): Instance[] {
  const numberOf = ({ container }: Instance): number => Number(container?.names[0].slice(1));
  return hasLabNames(servers) ? servers.toSorted((a, b) => numberOf(a) - numberOf(b)) : servers;
}

/** The lab's name for each node, in the order masters, replicas, sentinels, spares. */
export function namesOf({ servers, sentinels }: Layout): Map<Instance, string> {
  const masters = servers.filter(({ upstream, isSpare }) => !upstream && !isSpare);
  const followers = masters.map((master) => servers.filter((each) => each.upstream && each.root === master));
  const inTurn = defaultMastersOf(followers.map(({ length }) => length)).map(
    (name) => followers[Number(name.slice(1)) - 1].shift() as Instance,
  );
  const replicas = hasLabNames(servers) ? servers.filter(({ upstream }) => upstream) : inTurn;
  const groups = [
    ['master', masters],
    ['replica', replicas],
    ['sentinel', sentinels],
    ['spare', servers.filter(({ isSpare }) => isSpare)],
  ] as const;
  return new Map(
    groups.flatMap(([role, nodes]) => nodes.map((node, index) => [node, startingName(role, index)] as const)),
  );
}

/** What the other parts of an import have worked out. */
interface Parts {
  names: ReadonlyMap<Instance, string>;
  hosts: Hosts;
  logins: Topology['clients'];
  data: ReadonlyMap<Instance, string>;
}

/** Settings that only one node's own entry may hold. */
const OF_ONE_NODE = /^(replicaof|cluster-(port|enabled))$/;

export function topologyOf(layout: Layout, { names, hosts, logins, data }: Parts): Topology {
  const { mode, servers, sentinels, watches } = layout;
  const masters = servers.filter(({ upstream, isSpare }) => !upstream && !isSpare);
  const replicas = masters.map(
    (master) => servers.filter((each) => each.upstream && each.root === master).length,
  );
  const followed = defaultMastersOf(replicas);
  const watchOf = (master: Instance): Watch | undefined => watches.find((each) => each.master === master);
  const quorum = watchOf(masters[0])?.quorum;

  // What a sentinel says of every master is its own setting. Of the rest, what all say of one is that master's.
  const said = (sentinel: Instance, name: string): Directives => {
    const { 'rename-command': _, ...settings } = watchDirectivesOf(sentinel, name);
    return settings;
  };
  const ofAllMasters = (sentinel: Instance): Directives =>
    commonTo([...sentinel.monitors.keys()].map((name) => said(sentinel, name)));
  const ofMaster = (name: string): Directives =>
    commonTo(
      sentinels
        .filter(({ monitors }) => monitors.has(name))
        .map((each) => beyond(said(each, name), ofAllMasters(each))),
    );
  const monitorsOf = (sentinel: Instance): Record<string, Monitor> =>
    Object.fromEntries(
      [...sentinel.monitors].flatMap(([name, { address, quorum: own }]) => {
        const watch = watches.find((each) => each.name === name);
        const shared = { ...ofAllMasters(sentinel), ...(watch && ofMaster(name)) };
        const config = beyond(watchDirectivesOf(sentinel, name), shared);
        const monitor = present({ address, quorum: own === watch?.quorum ? undefined : own, config });
        return (watch ?? address) ? [[name, monitor]] : [];
      }),
    );
  const configs = new Map([...names.keys()].map((node) => [node, { ...node.config, ...ofAllMasters(node) }]));
  const [config, sentinelConfig] = [servers, sentinels].map((nodes) =>
    Object.fromEntries(
      Object.entries(commonTo(nodes.map((node) => configs.get(node) ?? {}))).filter(
        ([name]) => !OF_ONE_NODE.test(name),
      ),
    ),
  );

  const engineOf = (node: Instance): EngineName => node.engine ?? DEFAULT_ENGINE;
  const engine = engineOf(masters[0]);
  const evenShares = evenSlotRanges(masters.length);
  const isEven = masters.every(({ slots }, index) => !slots || areEqual(slots, [evenShares[index]]));
  const optionsOf = (node: Instance, name: string): NodeOptions => {
    const [watch, upstream, host] = [
      watchOf(node),
      node.upstream && names.get(node.upstream),
      hosts.byNode.get(node),
    ];
    const options = present({
      label: node.label === name ? undefined : printable(node.label),
      host: host === name ? undefined : host,
      engine: engineOf(node) === engine ? undefined : engineOf(node),
      replicaOf: upstream === followed[Number(name.slice(1)) - 1] ? undefined : upstream,
      ...node.restart,
      ...wiringOf(node, names),
      ...fileOptionsOf(node),
      slots: isEven ? undefined : node.slots?.map(formatRange).join(' '),
      masterName: watch?.name === defaultMasterName(masters.indexOf(node)) ? undefined : watch?.name,
      quorum: watch?.quorum === quorum ? undefined : watch?.quorum,
      sentinelConfig: watch && ofMaster(watch.name),
      config: beyond(configs.get(node) ?? {}, node.isSentinel ? sentinelConfig : config),
      flags: node.flags,
      data: data.get(node),
    });
    return node.isSentinel ? { ...options, monitors: monitorsOf(node) } : options;
  };
  const beside = clientsBeside(servers);
  return present({
    mode,
    masters: masters.length,
    replicas: mode === 'standalone' ? undefined : new Set(replicas).size === 1 ? replicas[0] : replicas,
    sentinels: sentinels.length || undefined,
    quorum,
    spares: servers.filter(({ isSpare }) => isSpare).length || undefined,
    engine: engine === DEFAULT_ENGINE ? undefined : engine,
    config,
    sentinelConfig,
    clients: present({ ...logins, beside: beside && names.get(beside) }),
    hosts: hosts.described,
    nodes: present(Object.fromEntries([...names].map(([node, name]) => [name, optionsOf(node, name)]))),
  });
}

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function commonTo([first = {}, ...others]: readonly Directives[]): Directives {
  return Object.fromEntries(
    Object.entries(first).filter(([name, value]) => others.every((other) => isSame(other[name], value))),
  );
}

function beyond(own: Directives, common: Directives): Directives {
  return Object.fromEntries(Object.entries(own).filter(([name]) => !(name in common)));
}

/** Without the fields that say nothing. */
function present<T extends object>(fields: T): T {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined && !isSame(value, {})),
  ) as T;
}
