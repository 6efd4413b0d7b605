import { profileOf } from '../../../redis/profiles/engines.ts';
import { DEFAULT_PERIODS, formatOption, masterDefaults } from '../../../redis/sentinel/options.ts';
import { inNaturalOrder } from '../../../shared/natural-order.ts';
import { PER_MASTER, PER_SENTINEL } from '../../scenario/config-lines.ts';
import type { Fact } from '../../scenario/imported.ts';
import { engineOf, type RosterEntry, settingsOf } from '../../scenario/roster.ts';
import type { Scenario } from '../../scenario/schema.ts';
import { addressIn } from '../../scenario/wiring.ts';
import { usualPortOf } from '../../world/config-files.ts';
import { listed } from '../drill/cause-text.ts';
import { type Edit, spellPlace } from '../drill/report.ts';
import { say, type Words } from '../words.ts';
import { Draft } from './draft.ts';
import { scenarioEdits } from './scenario-edits.ts';
import { type Line, spellLine, withoutStandIns } from './spelling.ts';
import { addressOf, containerOf, isFixedIp, networkNamed } from './node-addresses.ts';

/** An edit to one node. Those that are alike for several nodes are made one. */
interface NodeEdit extends Pick<Edit, 'place' | 'from' | 'to'> {
  node: RosterEntry;
  part: keyof typeof PARTS;
}

type LineChange = { from: Line; to: Line | undefined } | { from: undefined; to: Line };

const PARTS = {
  config: say('the config of', '的配置'),
  flag: say('the command of', '的启动命令'),
  variable: say('the environment of', '的环境变量'),
  live: say('sent to', '（在运行时执行）'),
  newFile: say('a writable config file for', '的可写配置文件'),
  configFile: say('the mount of the config file of', '的配置文件的挂载'),
  storage: say('the volumes of', '的卷'),
  networks: say('the networks of', '的网络'),
  ports: say('the ports of', '的端口'),
  failsAt: say('the start-up of', '的启动过程'),
  restart: say('the restart policy of', '的重启策略'),
  host: say('the host of', '所在的主机'),
};

/** What the user has to change to get from one deployment to the other: in their files if it was imported, or else in the scenario. */
export function editsBetween(before: Scenario, after: Scenario): Edit[] {
  const ofClients = (['load', 'programs'] as const).flatMap((field) =>
    scenarioEdits(before[field], after[field], [field]),
  );
  if (!before.imported?.sources)
    return [...scenarioEdits(before.topology, after.topology, ['topology']), ...ofClients];
  const [old, fresh] = [new Draft(before), new Draft(after)];
  const edits = fresh.nodes.flatMap((node) => {
    const was = old.node(node.name);
    return [...factEdits(was, node, fresh), ...lineEdits(was ? linesOf(old, was) : [], node, fresh)];
  });
  const keyOf = ({ place, part, from, to }: NodeEdit): string => JSON.stringify([place, part, from, to]);
  const merged = [...new Set(edits.map(keyOf))].map((key) => edits.filter((edit) => keyOf(edit) === key));
  const ofFiles = merged.map(mergedEdit);
  const rankOf = ({ where }: Edit): number => ofFiles.findIndex((each) => each.where.en === where.en);
  return [...ofFiles.toSorted((a, b) => byLine(a, b) || rankOf(a) - rankOf(b)), ...ofClients];
}

/** Those that have no place yet come last. */
function byLine({ place: a }: Edit, { place: b }: Edit): number {
  if (!a || !b) return Number(!a) - Number(!b);
  return inNaturalOrder(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0);
}

function mergedEdit(alike: readonly NodeEdit[]): Edit {
  const [{ place, part, from, to }] = alike;
  const names = listed(alike.map(({ node }) => node.label ?? node.name));
  const at = place ? spellPlace(place) : '';
  // A node that has only a config file is called after that file.
  const where: Words = alike.every(
    ({ node }) => node.label && place?.file.endsWith(node.label) && node.label.includes('.'),
  )
    ? say(at, at)
    : say(
        `${at && `${at}, `}${PARTS[part].en} ${names.en}`,
        `${at && `${at}，`}${names.zh} ${PARTS[part].zh}`,
      );
  return { ...(place && { place }), where, from, to };
}

function linesOf(deployment: Draft, node: RosterEntry): Line[] {
  const isSentinel = node.role === 'sentinel';
  const each = (directive: string, values: unknown, master?: string): Line[] =>
    [values].flat().map((value) => ({
      directive,
      value: typeof value === 'boolean' ? (value ? 'yes' : 'no') : String(value),
      master,
      isSentinels: master !== undefined || (isSentinel && PER_SENTINEL.includes(directive)),
      // Without a config file, every setting is a flag.
      isFlag: directive === 'replicaof' && (node.configFile === 'none' || directive in (node.flags ?? {})),
    }));
  const own = Object.entries(settingsOf(deployment.topology, node)).filter(
    ([directive]) => !PER_MASTER.includes(directive),
  );
  const watches = isSentinel ? deployment.watchesOf(node) : [];
  const [firstMaster] = deployment.servers;
  const usual = addressOf(firstMaster) ?? { host: firstMaster.name, port: usualPortOf(false) };
  return [
    ...watches.flatMap(({ name, address, quorum, settings }) => [
      ...each('monitor', [...Object.values(address ? addressIn(address) : usual), quorum].join(' '), name),
      ...PER_MASTER.flatMap((directive) => each(directive, settings[directive] ?? [], name)),
      ...each('rename-command', node.monitors?.[name].config?.['rename-command'] ?? [], name),
    ]),
    ...each('cluster-enabled', deployment.topology.mode === 'cluster' ? 'yes' : []),
    ...own.flatMap(([directive, value]) => each(directive, value)),
  ];
}

/** Each line that goes with the one that takes its place, if any, and then the lines that are only added. */
function changesBetween(oldLines: readonly Line[], newLines: readonly Line[]): LineChange[] {
  const lackedBy =
    (lines: readonly Line[]) =>
    (line: Line): boolean =>
      !lines.some((other) => JSON.stringify(other) === JSON.stringify(line));
  const [removed, added] = [oldLines.filter(lackedBy(newLines)), newLines.filter(lackedBy(oldLines))];
  const isRenamed = (from: Line, to: Line): boolean =>
    !newLines.some(({ master }) => master === from.master) &&
    !oldLines.some(({ master }) => master === to.master);
  const isSameTopic = (from: Line, to: Line): boolean =>
    from.directive === to.directive &&
    (from.master === to.master || isRenamed(from, to)) &&
    from.isFlag === to.isFlag;
  return [
    ...removed.map((from) => ({ from, to: added.find((to) => isSameTopic(from, to)) })),
    ...added
      .filter((to) => !removed.some((from) => isSameTopic(from, to)))
      .map((to) => ({ from: undefined, to })),
  ];
}

function lineEdits(oldLines: readonly Line[], node: RosterEntry, deployment: Draft): NodeEdit[] {
  const changes = changesBetween(oldLines, linesOf(deployment, node));
  const isAnyRemoved = changes.some(({ from }) => from);
  return changes.map(({ from, to }) => {
    const line = from ?? to;
    const { settings = {}, additions } = deployment.scenario.imported?.sources?.[node.name] ?? {};
    // A directive that has several lines has a source for each, by its first word.
    const written = settings[`${line.directive} ${line.value.split(' ')[0]}`] ?? settings[line.directive];
    // A `replicaof` that moves from the command line into a config file is added to that file.
    const hasLeftFlags =
      line.directive === 'replicaof' && !line.isFlag && (written?.as === 'flag' || (!from && isAnyRemoved));
    const source = hasLeftFlags ? [additions].find((each) => !each?.as) : (written ?? additions);
    // The scenario leaves out a line that repeats a default, and spells out a default that the lab does not share.
    const old = hasLeftFlags || !written ? undefined : (from ?? defaultOf(line, deployment));
    const spell = (each: Line | undefined, isNew: boolean): string | undefined =>
      each && spellLine({ ...each, value: withoutStandIns(each, isNew) }, source);
    const isTwoVariables = source?.as === 'variable' && line.directive === 'monitor';
    return {
      node,
      part: source?.as ?? (source ? 'config' : 'newFile'),
      place: source && { file: source.file, line: isTwoVariables ? undefined : source.line },
      from: to ? (source?.as === 'live' ? undefined : spell(old, false)) : spell(from, false),
      to: spell(to, true),
    };
  });
}

function defaultOf(line: Line, { topology }: Draft): Line | undefined {
  const defaults: Record<string, unknown> = {
    ...profileOf(engineOf(topology)).directives.initialValues,
    ...masterDefaults(DEFAULT_PERIODS),
  };
  const value = defaults[line.directive];
  return typeof value === 'boolean' || typeof value === 'number'
    ? { ...line, value: formatOption(value) }
    : undefined;
}

function factEdits(was: RosterEntry | undefined, node: RosterEntry, deployment: Draft): NodeEdit[] {
  const sources = deployment.scenario.imported?.sources?.[node.name];
  const edit = (part: Fact & NodeEdit['part'], lines: Pick<Edit, 'from' | 'to'> = {}): NodeEdit[] => [
    { node, part, place: sources?.facts?.[part] ?? sources?.at, ...lines },
  ];
  const placeOf = ({ host, zone }: RosterEntry): string => (zone ? `${host} (${zone})` : host);
  const moved: NodeEdit[] =
    was?.host === node.host ? [] : [{ node, part: 'host', from: was && placeOf(was), to: placeOf(node) }];
  if (!was) return deployment.scenario.imported?.assumesOneMachine || node.host === node.name ? [] : moved;
  const [oldNetworks, newNetworks] = [networksOf(was), networksOf(node)];
  const newPorts = Object.entries(containerOf(node)?.ports ?? {}).filter(
    ([outer]) => !containerOf(was)?.ports?.[outer],
  );
  const service = node.label ?? node.name;
  return [
    ...moved,
    ...(was.configFile === node.configFile || was.configFile === 'none' ? [] : edit('configFile')),
    ...(was.storage === node.storage ? [] : edit('storage', { to: `./${service}-data:/data` })),
    ...(was.failsAt === node.failsAt ? [] : edit('failsAt')),
    ...(was.autoRestart === node.autoRestart ? [] : edit('restart', { to: 'delay: 0s' })),
    ...newPorts.flatMap(([outer, inner]) => edit('ports', { to: `'${outer}:${inner}'` })),
    ...(oldNetworks === newNetworks ? [] : edit('networks', { to: newNetworks })),
  ];
}

/** As a Compose file would list them. */
function networksOf(node: RosterEntry): string {
  const networks = Object.entries(containerOf(node)?.networks ?? {}).map(([name, hosts]) => {
    const ip = hosts.find(isFixedIp);
    return `${networkNamed(name)}: {${ip ? ` ipv4_address: ${ip} ` : ''}}`;
  });
  return `networks: { ${networks.join(', ')} }`;
}
