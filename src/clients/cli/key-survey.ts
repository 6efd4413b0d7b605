import type { Bytes } from '../../sim/bytes.ts';
import { quote } from '../../redis/protocol/quoting.ts';
import type { Status } from '../../redis/protocol/reply.ts';
import type { Link } from './link.ts';
import type { Program } from '../program.ts';
import { orFail, scanKeys } from './scan.ts';
import type { Shell } from './shell.ts';

const BATCHES_PER_PAUSE = 100;
const HOT_KEYS_LISTED = 16;

const MEASURES = {
  string: { command: 'STRLEN', unit: 'bytes' },
  list: { command: 'LLEN', unit: 'items' },
  set: { command: 'SCARD', unit: 'members' },
  hash: { command: 'HLEN', unit: 'fields' },
  zset: { command: 'ZCARD', unit: 'members' },
  stream: { command: 'XLEN', unit: 'entries' },
};

function percent(part: number, whole: number): string {
  return (whole === 0 ? 0 : (100 * part) / whole).toFixed(2).padStart(5, '0');
}

function average(total: number, count: number): string {
  return (count === 0 ? 0 : total / count).toFixed(2);
}

/** Walks every key, then starts the summary. Returns how many it saw. */
function* survey(
  shell: Shell,
  goal: string,
  examine: (link: Link, keys: Bytes[], progress: string) => Program,
): Program<number> {
  const link = yield* shell.connect();
  const total = orFail(yield* link.call(['DBSIZE']), "Couldn't determine DBSIZE") as number;
  shell.print(`\n# Scanning the entire keyspace to find ${goal}. -i 0.1 slows it down.\n`);
  let seen = 0;
  yield* scanKeys(shell, link, BATCHES_PER_PAUSE, function* (keys) {
    yield* examine(link, keys, `[${percent(seen, total)}%]`);
    seen += keys.length;
  });
  shell.print(`\n-------- summary -------\n\nSampled ${seen} keys in the keyspace!`);
  return seen;
}

/** `--bigkeys` counts elements, and `--memkeys` bytes. */
export function* findBigKeys(shell: Shell): Program {
  const isByMemory = shell.options.has('--memkeys');
  const tallies = Object.entries(MEASURES).map(([type, { command, unit }]) => ({
    type,
    command: isByMemory ? ['MEMORY', 'USAGE'] : [command],
    unit: isByMemory ? 'bytes' : unit,
    count: 0,
    total: 0,
    biggest: { key: '', size: 0 },
  }));
  let nameBytes = 0;
  const seen = yield* survey(shell, 'biggest keys', function* (link, keys, progress) {
    const types = yield* link.callAll(keys.map((key) => ['TYPE', key]));
    const found = keys.flatMap((key, index) => {
      const { text } = orFail(types[index], 'TYPE returned an error') as Status;
      return tallies.filter(({ type }) => type === text).map((tally) => ({ key, tally }));
    });
    const sizes = yield* link.callAll(found.map(({ key, tally }) => [...tally.command, key]));
    for (const [index, { key, tally }] of found.entries()) {
      // The key may have changed or gone since its type was read.
      const size = typeof sizes[index] === 'number' ? sizes[index] : 0;
      tally.count++;
      tally.total += size;
      nameBytes += key.length;
      if (size <= tally.biggest.size) continue;
      tally.biggest = { key: quote(key), size };
      shell.print(
        `${progress} Biggest ${tally.type.padEnd(6)} found so far '${quote(key)}' with ${size} ${tally.unit}`,
      );
    }
  });
  shell.print(`Total key length in bytes is ${nameBytes} (avg len ${average(nameBytes, seen)})\n`);
  for (const { type, biggest, unit } of tallies)
    if (biggest.key)
      shell.print(`Biggest ${type.padStart(6)} found '${biggest.key}' has ${biggest.size} ${unit}`);
  shell.print('');
  for (const { type, count, total, unit } of tallies)
    shell.print(
      `${count} ${type}s with ${total} ${unit} (${percent(count, seen)}% of keys, avg size ${average(total, count)})`,
    );
}

/** Reads each key's LFU counter, which the server keeps only under an LFU policy. */
export function* findHotKeys(shell: Shell): Program {
  const hottest: { key: string; counter: number }[] = [];
  yield* survey(shell, 'hot keys', function* (link, keys, progress) {
    const counters = yield* link.callAll(keys.map((key) => ['OBJECT', 'FREQ', key]));
    for (const [index, key] of keys.map(quote).entries()) {
      const counter = Number(orFail(counters[index], 'Error'));
      if (counter <= (hottest[HOT_KEYS_LISTED - 1]?.counter ?? 0)) continue;
      hottest.push({ key, counter });
      hottest.sort((a, b) => b.counter - a.counter).splice(HOT_KEYS_LISTED);
      shell.print(`${progress} Hot key '${key}' found so far with counter ${counter}`);
    }
  });
  for (const { key, counter } of hottest)
    shell.print(`hot key found with counter: ${counter}\tkeyname: ${key}`);
}
