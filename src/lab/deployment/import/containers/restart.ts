// What a container does when it starts for the second time is found by following it once more. Before that,
// its files are made as Redis would have left them: configs saved, replicas promoted, and data on the disk.
import { COMPOSE_WHY } from '../compose-reasons.ts';
import type { Instance } from '../instance.ts';
import { ended, type Text, wholeLines } from '../shell/text.ts';
import type { Launch } from './launch.ts';
import { Run } from './run.ts';

const SAVED = '# Saved by Redis';
const REPLICA_OF = /^\s*(replica|slave)of\s/i;
const MONITOR = /^\s*sentinel\s+monitor\s/i;

function dataFilesOf({ instance, dataFolder }: Launch): string[] {
  const names = [instance.value('dbfilename') ?? 'dump.rdb', 'appendonlydir/appendonly.aof.manifest'];
  if (instance.isClustered) names.push(instance.value('cluster-config-file') ?? 'nodes.conf');
  return instance.isSentinel
    ? []
    : names.map((name) => (name.startsWith('/') ? name : `${dataFolder}/${name}`));
}

/** Notes on each instance what a restart does to its config and its data. */
export function rehearseRestart(first: Run): void {
  const files = first.files.clone(true);
  const savedTexts = first.launches.map((launch) => {
    const { instance, text } = launch;
    const { configFile, place } = instance;
    for (const path of dataFilesOf(launch)) files.put(path, [], place);
    if (configFile?.access !== 'writable') return undefined;
    const saved = ended([
      ...wholeLines(text).filter((line) => !REPLICA_OF.test(line.text)),
      { ...place, text: SAVED },
    ]);
    files.put(configFile.path, saved, place);
    return saved;
  });
  const second = new Run(first.setup, files).follow();
  first.doubts.push(...second.doubts);
  first.changes.push(...second.changes);
  for (const [index, launch] of first.launches.entries()) {
    const { instance } = launch;
    const [again, saved] = [second.launches[index], savedTexts[index]];
    if (!again || second.exit) {
      instance.exit = {
        at: 'restart',
        place: second.shell.flow.lastPlace,
        why: COMPOSE_WHY.failsAgain,
        ...second.exit,
      };
      continue;
    }
    if (
      flagsOf(again.instance) !== flagsOf(instance) ||
      (again.instance.isIncomplete && !instance.isIncomplete)
    )
      first.note('unknown', again.instance.place, 'restart', COMPOSE_WHY.differsAtRestart);
    if (saved) compareConfigs(instance, saved, again.text);
    const paths = dataFilesOf(launch);
    const removed = paths.filter((path) => files.kindOf(path) !== 'file');
    if (removed.length > 0 && removed.length < paths.length)
      first.note('unknown', instance.place, removed.join(' '), COMPOSE_WHY.removedAtRestart);
    else if (removed.length > 0)
      instance.storage = { kind: 'tmpfs', sharedAs: undefined, place: instance.place };
  }
}

/** Each unknown output has a number of its own. */
function flagsOf({ settings }: Instance): string {
  const flags = settings
    .filter(({ isFlag }) => isFlag)
    .map(({ name, values }) => [name, ...values].join(' '));
  return [...new Set(flags)].join('\n').replace(/\{output\d+\}/g, '');
}

function compareConfigs(instance: Instance, saved: Text, found: Text): void {
  const { configFile } = instance;
  if (!configFile) return;
  const kept = new Set(saved);
  const added = found.filter((line) => !kept.has(line));
  const monitor = added.find(({ text }) => MONITOR.test(text));
  const countIn = (text: Text): number => text.filter((line) => MONITOR.test(line.text)).length;
  if (monitor && countIn(found) > countIn(saved))
    instance.exit = {
      at: 'restart',
      place: { file: monitor.file, line: monitor.line },
      why: COMPOSE_WHY.monitorsTwice,
    };
  else if (monitor || !found.some(({ text }) => text === SAVED)) configFile.isRegenerated = true;
  else if (instance.replicaOf && added.some(({ text }) => REPLICA_OF.test(text)))
    instance.replicaOf.isFlag = true;
}
