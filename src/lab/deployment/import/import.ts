import { PROFILES } from '../../../redis/profiles/all.ts';
import { provideEngines } from '../../../redis/profiles/engines.ts';
import type { Scenario } from '../../scenario/schema.ts';
import { hasTable } from './cluster-table.ts';
import { COMPOSE_WHY } from './compose-reasons.ts';
import { readHostScripts } from './containers/host-scripts.ts';
import { readCompose } from './containers/services.ts';
import { guessEngines } from './engines.ts';
import { baseOf, Files, folderOf, type GivenFile, linesOf, normalPath, type SourceFile } from './files.ts';
import { type Findings, Instance } from './instance.ts';
import { reportKubernetes } from './kubernetes.ts';
import { PastLimit } from './limits.ts';
import type { ImportOptions } from './options.ts';
import { WHY } from './reasons.ts';
import { type Note, NOWHERE, Report } from './report.ts';
import { readRunning } from './running/running.ts';
import { scenarioOf } from './scenario.ts';
import { type Includer, settingsIn } from './settings.ts';
import { isLoopbackName } from './site.ts';

export interface Imported {
  /** Undefined when any note is a refusal. */
  scenario: Scenario | undefined;
  notes: Note[];
  /** So `includeData` would make a difference. */
  hasDump: boolean;
  /** So `restart` would make a difference. */
  hasRunningNodes: boolean;
  /** Those that the Compose files offer, for `profiles` to choose from. */
  profiles: string[];
}

/** Makes a scenario of a deployment's files. It only reads them, and no password reaches what it returns. */
export function importDeployment(given: readonly GivenFile[], options: ImportOptions = {}): Imported {
  provideEngines(PROFILES);
  const report = new Report();
  let scenario: Scenario | undefined;
  let [hasDump, hasRunningNodes] = [false, false];
  const profiles: string[] = [];
  try {
    const files = new Files(given, report);
    hasDump = files.ofKind('rdb').length > 0;
    hasRunningNodes = files.ofKind('running').length > 0;
    const findings = { options, files, report, instances: [], creations: [], clusterSteps: [], profiles };
    findInstances(findings);
    scenario = scenarioOf(findings);
  } catch (error) {
    if (!(error instanceof PastLimit)) throw error;
    report.add('refused', NOWHERE, error.subject, WHY.tooLarge(error.most.toLocaleString('en')));
  }
  return {
    scenario: report.isRefused ? undefined : scenario,
    notes: report.notes,
    hasDump,
    hasRunningNodes,
    profiles,
  };
}

function findInstances(findings: Findings): void {
  readHostScripts(findings, readCompose(findings));
  readRunning(findings);
  readLooseFiles(findings);
  reportKubernetes(findings);
  guessEngines(findings);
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
  const hasContainers = instances.some(({ container }) => container);
  const read = configs.map((file) => ({ file, instance: instanceOf(file, configs, findings) }));
  // One that another includes is no node of its own.
  for (const { file, instance } of read.filter(({ file }) => !file.isUsed)) {
    const twin = instances.find((other) => listensAlike(other, instance));
    if (twin) report.add('warning', instance.place, instance.label, WHY.twin(twin.label));
    else instances.push(instance);
    if (hasContainers && !file.isNamed && instance.isSentinel)
      report.add('unknown', instance.place, instance.label, COMPOSE_WHY.looseSentinel);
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
  const settings = settingsIn(files.counted(linesOf(file)), include);
  const aclFile = settings.findLast(({ name, values }) => name === 'aclfile' && values[0]);
  const aclLines = aclFile && include(aclFile.values[0], aclFile);
  return Object.assign(new Instance(label, { file: file.name }, file.kind === 'sentinel'), {
    settings,
    aclUsers: aclLines && settingsIn(aclLines, include),
    folders: [folderOf(file.path).slice(0, -1)],
  });
}
