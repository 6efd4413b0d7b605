import type { Obstacle } from '../../shared/building.ts';
import { isMapping } from '../../shared/mapping.ts';
import { type Bytes, fromText, toText } from '../../sim/bytes.ts';
import { splitWords } from '../../redis/protocol/quoting.ts';
import type { Run } from '../run.ts';
import type { SentCommand } from '../transcript.ts';

/** The first thing that the user did in `before` and that has come to nothing in its replay. Both stand at the same time. */
export function firstLossIn(replay: Run, before: Run): Obstacle | undefined {
  return (
    commandThatFails(replay, before) ?? programThatFails(replay, before) ?? keyThatIsLost(replay, before)
  );
}

function errorOf({ answer }: SentCommand): string | undefined {
  return isMapping(answer?.reply) && 'error' in answer.reply ? String(answer.reply.error) : undefined;
}

function commandThatFails(replay: Run, before: Run): Obstacle | undefined {
  const worked = before.transcript.commands().filter((command) => command.answer && !errorOf(command));
  const orders = new Set(worked.map(({ order }) => order));
  const failed = replay.transcript
    .commands()
    .find((command) => orders.has(command.order) && errorOf(command));
  return failed && { kind: 'commandFails', command: failed.command, error: errorOf(failed) as string };
}

function programThatFails(replay: Run, before: Run): Obstacle | undefined {
  const originals = before.transcript.programs();
  const failed = replay.transcript.programs().find(({ status, output }, index) => {
    // Without `-e`, redis-cli prints an error reply and still exits with 0.
    const hasNewError = output.includes('(error)') && !originals[index]?.output.includes('(error)');
    return originals[index]?.status === 0 && (Boolean(status) || hasNewError);
  });
  const error = failed?.output.trimEnd().split('\n').at(-1) ?? '';
  return failed && { kind: 'commandFails', command: failed.command, error };
}

/** Only keys that were typed count. A load's keys come and go with the timing of its requests. */
function keyThatIsLost(replay: Run, before: Run): Obstacle | undefined {
  const lines = before.applied.flatMap((step) => ('run' in step ? step.run : 'cli' in step ? step.cli : []));
  const words = new Set(lines.flatMap((line) => splitWords(fromText(line)) ?? []));
  const [held, stillHeld] = [before, replay].map((run) => keysAmong(words, run));
  const key = [...held].find((each) => !stillHeld.has(each));
  return key === undefined ? undefined : { kind: 'keyLost', key: toText(key) };
}

function keysAmong(words: ReadonlySet<Bytes>, { world }: Run): Set<Bytes> {
  const databases = [...world.nodes.values()]
    .flatMap(({ isUp, server }) => (isUp && server ? server.databases : []))
    .filter((db) => db.size > 0);
  const isIn = (word: Bytes): boolean =>
    databases.some((db) => {
      const entry = db.keyspace.entries.get(word);
      return entry !== undefined && !db.isExpired(entry);
    });
  return new Set([...words].filter(isIn));
}
