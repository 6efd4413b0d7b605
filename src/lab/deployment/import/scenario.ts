import { LIMITS } from '../../limits.ts';
import { checkScenario } from '../../scenario/check.ts';
import type { ImportRecord } from '../../scenario/imported.ts';
import { InputError } from '../../scenario/problems.ts';
import { FORMAT_VERSION, type Scenario } from '../../scenario/schema.ts';
import { unwired } from '../../scenario/unwired.ts';
import { readAccess } from './access.ts';
import { hasTable } from './cluster-table.ts';
import { startingDataOf } from './data.ts';
import { readDirectives } from './directives.ts';
import { reportMixedVersions } from './engines.ts';
import { isUntouchedExport } from './exported.ts';
import { lendSettings } from './implied.ts';
import type { Findings, Instance } from './instance.ts';
import { layoutOf, reportOtherDeployments } from './layout.ts';
import { PastLimit } from './limits.ts';
import { findExits, reportFiles } from './node-files.ts';
import { compareCreator, comparePasswords, loginsOf, replaceSecrets } from './passwords.ts';
import { hostsOf } from './placement.ts';
import { WHY } from './reasons.ts';
import { NOWHERE } from './report.ts';
import { spelt } from './settings.ts';
import { sourcesOf, withoutOuterFolder } from './sources.ts';
import { judgeStartUp } from './start-up.ts';
import { namesOf, topologyOf } from './topology.ts';

/** In 2100. */
const LATEST_EPOCH_SECONDS = 4_102_444_800;

/** Makes a scenario of the instances that were found. It mends nothing: what is wrong in them is wrong in it. */
export function scenarioOf(findings: Findings): Scenario | undefined {
  const { instances, report } = findings;
  replaceSecrets(findings);
  const judged = new Map(instances.map((instance) => [instance, judgeStartUp(instance, report)]));
  if (report.isRefused) return undefined;

  const layout = layoutOf(findings);
  if (layout.servers.length === 0 && !report.isRefused)
    report.add('refused', NOWHERE, 'Redis', WHY.nothingFound);
  if (layout.servers.length + layout.sentinels.length > LIMITS.nodes)
    throw new PastLimit('nodes', LIMITS.nodes);
  if (report.isRefused) return undefined;
  const names = namesOf(layout);
  const inUse = [...names.keys()].filter(({ isSpare }) => !isSpare);
  const described = inUse.filter(({ impliedRole, settings }) => !impliedRole || settings.length > 0);
  const [servers, sentinels] = [false, true].map((wanted) =>
    described.filter(({ isSentinel }) => isSentinel === wanted),
  );
  const logins = loginsOf(servers, sentinels, report);
  for (const [instance, config] of judged) {
    readDirectives(instance, config, report);
    if (!instance.impliedRole) readAccess(instance, inUse.includes(instance) ? inUse : [instance], report);
  }
  lendSettings([...names.keys()], findings);
  reportDoubts(inUse, names, findings);
  reportOtherDeployments(layout, inUse, findings);
  compareCreator(findings, logins);
  comparePasswords(layout.servers, layout.sentinels, report);

  const hosts = hostsOf(names, findings);
  findExits(inUse, hosts);
  reportFiles(inUse, report);
  reportMixedVersions(layout.servers, report);
  const { byMaster: data, savedAtSeconds } = startingDataOf(layout.servers, findings);
  const topology = topologyOf(layout, { names, hosts, logins, data });
  const isExport = isUntouchedExport(layout);
  // A cluster that has a table is formed already, and one that has data could not be created.
  const isFormed = layout.mode === 'cluster' && (hasTable(findings) || data.size > 0);
  const isDated = savedAtSeconds > 0 && savedAtSeconds < LATEST_EPOCH_SECONDS;
  const { unknowns } = report;
  const imported: ImportRecord = {
    ...(unknowns.length > 0 && { unknowns }),
    ...(hosts.assumesOneMachine && { assumesOneMachine: true }),
    sources: Object.fromEntries([...names].map(([node, name]) => [name, sourcesOf(node)])),
  };
  try {
    return checkScenario({
      version: FORMAT_VERSION,
      // oxlint-disable-next-line no-restricted-globals -- Writing a date reads no clock.
      ...(isDated && { epoch: new Date(savedAtSeconds * 1000).toISOString() }),
      ...(layout.mode !== 'standalone' && !isFormed && !isExport && { start: 'booted' }),
      topology: isExport ? unwired(topology) : topology,
      imported: withoutOuterFolder(imported, findings.files),
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    for (const { path, message } of error.problems)
      report.add('refused', NOWHERE, path.slice(-2).join('.'), WHY.unreadable(message));
    return undefined;
  }
}

/** What was not understood of a server that has no part in the deployment cannot change the outcome. */
function reportDoubts(
  inUse: readonly Instance[],
  names: ReadonlyMap<Instance, string>,
  { instances, report }: Findings,
): void {
  for (const instance of instances) {
    const isModel = inUse.some(({ model }) => model === instance);
    for (const { setting, why } of instance.doubts)
      report.add(
        isModel || inUse.includes(instance) ? 'unknown' : 'notModelled',
        setting,
        spelt(setting, 0),
        why,
      );
    const isIdle = instance.isSentinel && !instance.last('sentinel monitor');
    if (!names.has(instance) && !isModel && !isIdle)
      report.add('warning', instance.place, instance.label, WHY.outsider);
  }
}
