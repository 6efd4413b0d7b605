import { PROFILES } from '../../../redis/profiles/all.ts';
import { provideEngines } from '../../../redis/profiles/engines.ts';
import { LIMITS } from '../../limits.ts';
import { checkScenario } from '../../scenario/check.ts';
import { InputError } from '../../scenario/problems.ts';
import { FORMAT_VERSION, type Scenario } from '../../scenario/schema.ts';
import { Addresses, lendSettings, shareLoopback } from './addresses.ts';
import { membersFromCreation } from './cluster-creation.ts';
import { hasTable, membersFromTable } from './cluster-table.ts';
import { readHostScripts } from './containers/host-scripts.ts';
import { readCompose } from './containers/services.ts';
import { startingDataOf } from './data.ts';
import { directivesOf, isLoopbackName } from './directives.ts';
import { guessEngines } from './engines.ts';
import { baseOf, Files, folderOf, type GivenFile, linesOf, normalPath, type SourceFile } from './files.ts';
import { type Findings, Instance } from './instance.ts';
import { reportKubernetes } from './kubernetes.ts';
import { PastLimit } from './limits.ts';
import type { ImportOptions, Placement } from './options.ts';
import { WHY } from './reasons.ts';
import { comparePasswords, linkReplicas } from './replication.ts';
import { type Note, Report } from './report.ts';
import { readRunning } from './running/running.ts';
import { watchesOf } from './sentinels.ts';
import { type Includer, settingsIn } from './settings.ts';
import { judgeStartUp } from './start-up.ts';
import { hostOf, inLabOrder, type Layout, namesOf, topologyOf } from './topology.ts';

export interface Imported {
  /** Undefined when any note is a refusal. */
  scenario: Scenario | undefined;
  notes: Note[];
  /** So `includeData` would make a difference. */
  hasDump: boolean;
  /** Those that the Compose files offer, for `profiles` to choose from. */
  profiles: string[];
}

const NOWHERE = { file: '' };
/** In 2100. */
const LATEST_EPOCH_SECONDS = 4_102_444_800;

/** Makes a scenario of a deployment's files. It only reads them, and drops every password. */
export function importDeployment(given: readonly GivenFile[], options: ImportOptions = {}): Imported {
  provideEngines(PROFILES);
  const report = new Report();
  let scenario: Scenario | undefined;
  let hasDump = false;
  const profiles: string[] = [];
  try {
    const files = new Files(given, report);
    hasDump = files.ofKind('rdb').length > 0;
    scenario = scenarioOf({ options, files, report, instances: [], creations: [], profiles });
  } catch (error) {
    if (!(error instanceof PastLimit)) throw error;
    report.add('refused', NOWHERE, error.subject, WHY.tooLarge(error.most.toLocaleString('en')));
  }
  return { scenario: report.isRefused ? undefined : scenario, notes: report.notes, hasDump, profiles };
}

function scenarioOf(findings: Findings): Scenario | undefined {
  const { instances, report } = findings;
  readCompose(findings);
  readHostScripts(findings);
  readRunning(findings);
  readLooseFiles(findings);
  reportKubernetes(findings);
  guessEngines(findings);
  const judged = new Map(instances.map((instance) => [instance, judgeStartUp(instance, report)]));
  if (report.isRefused) return undefined;

  const layout = layoutOf(findings);
  const nodes = [...layout.servers, ...layout.sentinels];
  if (layout.servers.length === 0 && !report.isRefused)
    report.add('refused', NOWHERE, 'Redis', WHY.nothingFound);
  if (nodes.length > LIMITS.nodes) throw new PastLimit('nodes', LIMITS.nodes);
  if (report.isRefused) return undefined;
  shareLoopback(nodes);
  for (const [instance, config] of judged) {
    const isMember = nodes.includes(instance);
    instance.config = {
      ...directivesOf(instance, config, isMember ? nodes : [instance], report),
      ...instance.config,
    };
  }
  lendSettings(nodes, findings);
  for (const outsider of judged.keys())
    if (!nodes.includes(outsider) && !outsider.isSentinel && !nodes.some(({ model }) => model === outsider))
      report.add('warning', outsider.place, outsider.label, WHY.outsider);
  comparePasswords(layout.servers, layout.sentinels, findings);

  const names = namesOf(layout);
  place(names, findings.options.placement ?? {}, report);
  const { byMaster, savedAtSeconds } = startingDataOf(layout.servers, findings);
  const isDated = savedAtSeconds > 0 && savedAtSeconds < LATEST_EPOCH_SECONDS;
  try {
    return checkScenario({
      version: FORMAT_VERSION,
      // oxlint-disable-next-line no-restricted-globals -- Writing a date reads no clock.
      ...(isDated && { epoch: new Date(savedAtSeconds * 1000).toISOString() }),
      topology: topologyOf(layout, names, byMaster),
      ...(report.unknowns.length > 0 && { imported: { unknowns: report.unknowns } }),
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    for (const { path, message } of error.problems)
      report.add('refused', NOWHERE, path.slice(-2).join('.'), WHY.unreadable(message));
    return undefined;
  }
}

/** Those that no Compose service has read. */
function readLooseFiles(findings: Findings): void {
  const { files, instances, creations, report } = findings;
  const hasServices = (kind: string): boolean =>
    instances.some(({ container, isSentinel }) => container && isSentinel === (kind === 'sentinel'));
  // A template, or a file that a service which does not run would mount, is no node of its own.
  const recipes = files.ofKind('compose', 'dockerfile');
  const isPart = ({ path }: SourceFile): boolean =>
    (files.all.length > 1 && /\.te?m?pl(ate)?$/.test(path)) ||
    recipes.some(({ text }) => text.includes(baseOf(path)));
  const configs = files
    .ofKind('server', 'sentinel')
    .filter((file) => !file.isUsed && !hasServices(file.kind) && !isPart(file));
  const read = configs.map((file) => ({ file, instance: instanceOf(file, configs, findings) }));
  // One that another includes is no node of its own.
  for (const { file, instance } of read.filter(({ file }) => !file.isUsed)) {
    const twin = instances.find((other) => listensAlike(other, instance));
    if (twin) report.add('warning', instance.place, instance.label, WHY.twin(twin.label));
    else instances.push(instance);
    file.isUsed = true;
  }
  for (const { name, path, kind, isUsed } of files.all)
    if (!isUsed && !['compose', 'table', 'rdb', 'kubernetes'].includes(kind))
      report.add(
        'notModelled',
        { file: name },
        baseOf(path),
        kind === 'unknown' ? WHY.unknownFile : WHY.unusedFile,
      );
  const [dump] = files.ofKind('rdb');
  if (dump && instances.length === 0 && creations.length === 0 && !hasTable(findings))
    instances.push(new Instance(baseOf(dump.path), { file: dump.name }, false));
}

/** On one port of one machine. A wildcard or loopback address could be any machine's. */
function listensAlike(a: Instance, b: Instance): boolean {
  const isOwn = (ip: string): boolean => /^[1-9][\d.]+$/.test(ip) && !isLoopbackName(ip);
  const shared = a.last('bind')?.values.some((ip) => isOwn(ip) && b.last('bind')?.values.includes(ip));
  return a.port === b.port && shared === true;
}

function instanceOf(
  file: SourceFile,
  siblings: readonly SourceFile[],
  { files, report }: Findings,
): Instance {
  const isNameShared = siblings.some((other) => other !== file && baseOf(other.path) === baseOf(file.path));
  const label = file.path
    .split('/')
    .slice(isNameShared ? -2 : -1)
    .join('/');
  const include: Includer = (path, at) => {
    const namesakes = files.all.filter((each) => baseOf(each.path) === baseOf(normalPath(path)));
    const included =
      files.find(folderOf(file.path), path) ??
      (namesakes.length === 1 ? files.find('', namesakes[0].path) : undefined);
    if (!included) report.add('missing', at, path, WHY.notGiven);
    return included && included !== file ? files.counted(linesOf(included)) : undefined;
  };
  return Object.assign(new Instance(label, { file: file.name }, file.kind === 'sentinel'), {
    settings: settingsIn(files.counted(linesOf(file)), include),
    folders: [folderOf(file.path).slice(0, -1)],
  });
}

function layoutOf(findings: Findings): Layout {
  const { instances, creations } = findings;
  const addresses = new Addresses(findings);
  const isTabled = hasTable(findings);
  if (isTabled || creations.length > 0 || instances.some(({ isClustered }) => isClustered)) {
    const members = (isTabled ? membersFromTable : membersFromCreation)(findings, addresses);
    const spares = instances.filter((each) => each.container && each.isClustered && !members.includes(each));
    for (const spare of spares) spare.isSpare = true;
    return { mode: 'cluster', servers: inLabOrder([...members, ...spares]), sentinels: [], watches: [] };
  }
  linkReplicas(findings, addresses);
  const watches = watchesOf(findings, addresses);
  const servers = instances.filter(({ isSentinel }) => !isSentinel);
  const isReplicated = servers.some(({ upstream }) => upstream);
  const isInShard = (server: Instance): boolean =>
    servers.some(({ upstream, root }) => upstream && root === server.root) ||
    watches.some(({ master }) => master === server);
  if (isReplicated || watches.length > 0) for (const server of servers) server.isSpare = !isInShard(server);
  if (watches.length === 0)
    return { mode: isReplicated ? 'replication' : 'standalone', servers, sentinels: [], watches };
  const watched = servers.filter(
    (server) => server.isSpare || watches.some(({ master }) => master === server.root),
  );
  return {
    mode: 'sentinel',
    servers: watched,
    sentinels: instances.filter(({ isSentinel }) => isSentinel),
    watches,
  };
}

function place(names: ReadonlyMap<Instance, string>, placement: Placement, report: Report): void {
  for (const [wanted, host] of Object.entries(placement)) {
    const [node] =
      [...names].find(([, name]) => name === wanted) ??
      [...names].find(([{ label }]) => label === wanted) ??
      [];
    if (node) node.host = host;
    else report.add('refused', NOWHERE, wanted, WHY.noSuchNode);
  }
  const unplaced = [...names].filter(([node]) => hostOf(node) === undefined);
  if (unplaced.length > 0 && names.size > 1)
    report.add('assumed', NOWHERE, unplaced.map(([, name]) => name).join(' '), WHY.ownHost);
}
