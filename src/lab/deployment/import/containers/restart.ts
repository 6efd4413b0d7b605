// What a container does when it starts for the second time is found by following it once more. Before that,
// its files are made as Redis would have left them: configs saved, replicas promoted, and data on the disk.
import { COMPOSE_WHY } from '../compose-reasons.ts';
import type { Instance } from '../instance.ts';
import { ended, type Text, wholeLines } from '../shell/text.ts';
import { spelledOut } from '../variables.ts';
import type { Launch } from './launch.ts';
import type { SentCommand } from './redis-cli.ts';
import { Run } from './run.ts';
import { supervise } from './supervisord.ts';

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
  const second = startAgain(first, new Run(first.setup, files));
  first.doubts.push(...second.doubts);
  compareCommands(first.sent.commands, second.sent.commands);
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

/** Where supervisord runs several servers in one container, it is one process that is lost, and not the container. */
function startAgain({ launches }: Run, second: Run): Run {
  const serverCount = launches.filter(({ instance }) => !instance.isSentinel).length;
  const processes = launches.map(({ supervised }) => supervised);
  if (serverCount < 2 || !processes.every((each) => each !== undefined)) return second.follow();
  for (const process of new Set(processes)) supervise(process, second.shell, second);
  return second;
}

function compareCommands(first: SentCommand[], second: readonly SentCommand[]): void {
  const keyOf = ({ line, words, to }: SentCommand): string =>
    withoutNumbers([line, to?.port, ...words].join(' '));
  const [earlier, later] = [first, second].map((commands) => new Set(commands.map(keyOf)));
  for (const command of first)
    if (command.timing === 'eachStart' && !later.has(keyOf(command))) command.timing = 'once';
  // One that is sent only at a restart is not followed, so it is given no server to go to.
  for (const command of second) if (!earlier.has(keyOf(command))) first.push({ ...command, to: undefined });
}

/** Each unknown output has a number of its own. */
function withoutNumbers(text: string): string {
  return spelledOut(text).replace(/\{output\d+\}/g, '');
}

function flagsOf({ settings }: Instance): string {
  const flags = settings
    .filter(({ isFlag }) => isFlag)
    .map(({ name, values }) => [name, ...values].join(' '));
  return withoutNumbers([...new Set(flags)].join('\n'));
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
