import { describe, expect, test } from 'vitest';
import { key } from '../commands/key-specs.ts';
import { typeCheck } from '../commands/typed-keys.ts';
import { REDIS_7_2 } from '../profiles/redis-7.2.ts';
import { TestBench } from '../testing/bench.ts';

/** A type that Redis does not have: a pile of words. */
class Pile {
  type = 'pile';
  encoding = 'heap';
  constructor(words = []) {
    this.words = words;
  }
  get length() {
    return this.words.length;
  }
  get memoryBytes() {
    return 1000 * this.length;
  }
  get allocationCount() {
    return this.length;
  }
  copy() {
    return new Pile([...this.words]);
  }
}

const pileType = {
  name: 'pile',
  rdbReaders: { 99: (reader) => new Pile(reader.strings()) },
  rdbCode: () => 99,
  writeRdb: (writer, pile) => writer.several(pile.words, (word) => writer.string(word)),
  asCommands: (name, pile) => [['PILEPUT', name, ...pile.words]],
  digestCode: 99,
  addToDigest: (digest, pile) => digest.chain(...pile.words),
  preview: (pile, { show }) => pile.words.map(show),
  debugFields: (pile) => [`top:${pile.words.at(-1)}`],
};

const asPile = typeCheck('pile');
const command = (name, arity, flags, run) => ({
  name,
  arity,
  flags,
  keys: [key(1, 'RW')],
  syntax: '',
  summary: '',
  run,
});
const commands = [
  {
    group: 'pile',
    commands: [
      command('pileput', -3, 'write', ({ db }, [, name, ...words]) => {
        const entry = asPile(db.write(name)) ?? db.add(name, new Pile());
        entry.value.words.push(...words);
        db.changed(entry, 'generic', 'pileput');
        return entry.value.length;
      }),
      command('piletake', 2, 'write', ({ db }, [, name]) => {
        const entry = asPile(db.write(name));
        const word = entry.value.words.pop();
        db.changed(entry, 'generic', 'piletake');
        return word;
      }),
      command('pileshow', 2, 'readonly', ({ db }, [, name]) => asPile(db.read(name))?.value.words ?? null),
    ],
  },
];
const withPiles = (valueTypes) =>
  REDIS_7_2.extend({ version: '9.0.0', features: [{ commands, valueTypes }] });
const WITH_PILES = withPiles([pileType]);

function serverWithPile(config = '', profile = WITH_PILES) {
  const bench = new TestBench();
  const { process } = bench.start('redis', `repl-diskless-sync-delay 0\n${config}`, false, profile);
  const client = bench.connect('redis');
  client.run('PILEPUT p a b c');
  return { bench, client, process };
}

describe('a value type that a feature registers', () => {
  test('has a name, an encoding, a size and a copy', () => {
    const { client } = serverWithPile();
    expect([client.run('TYPE p'), client.run('OBJECT ENCODING p')]).toEqual(['pile', 'heap']);
    expect(client.run('SCAN 0 TYPE pile')).toEqual(['0', ['p']]);
    expect(client.run('DEBUG OBJECT p')).toMatch(/ top:c$/);
    expect(client.run('XLEN p').error).toMatch(/^WRONGTYPE/);
    client.run('COPY p q');
    client.run('PILEPUT q d');
    expect(client.run('PILESHOW p')).toEqual(['a', 'b', 'c']);
    expect(client.run('MEMORY USAGE q') - client.run('MEMORY USAGE p')).toBe(1000);
  });

  test('goes when it is emptied, and is freed lazily when it is large', () => {
    const { bench, client } = serverWithPile();
    for (let left = 3; left > 0; left--) client.run('PILETAKE p');
    expect(client.run('EXISTS p')).toBe(0);
    client.run(['PILEPUT', 'big', ...Array(100).fill('x')]);
    client.run('UNLINK big');
    bench.advance(10);
    expect(client.run('INFO memory')).toContain('lazyfreed_objects:1\r\n');
  });

  test.each([
    ['an RDB file', '', 'BGSAVE'],
    ['an AOF with an RDB base', 'appendonly yes', 'BGREWRITEAOF'],
    ['an AOF of commands', 'appendonly yes\naof-use-rdb-preamble no', 'BGREWRITEAOF'],
  ])('comes back from %s', (_, config, save) => {
    const { bench, client, process } = serverWithPile(config);
    client.run(save);
    bench.advance(1000);
    process.sigkill();
    bench.start('redis', '', false, WITH_PILES);
    bench.advance(100);
    expect(bench.connect('redis').run('PILESHOW p')).toEqual(['a', 'b', 'c']);
  });

  test('reaches a replica and RESTORE with the same digest, which follows its content', () => {
    const { bench, client } = serverWithPile();
    bench.start('replica', 'replicaof redis 6379', false, WITH_PILES);
    bench.advance(2000);
    expect(bench.connect('replica').run('DEBUG DIGEST')).toBe(client.run('DEBUG DIGEST'));
    client.run(['RESTORE', 'same', '0', client.run('DUMP p')]);
    client.run('PILEPUT different a c b');
    const [own, same, different] = client.run('DEBUG DIGEST-VALUE p same different');
    expect(same).toBe(own);
    expect(different).not.toBe(own);
  });

  test('is refused by a server that lacks it', () => {
    const { bench, client } = serverWithPile();
    bench.start('plain');
    const plain = bench.connect('plain');
    expect(plain.run(['RESTORE', 'p', '0', client.run('DUMP p')])).toEqual({ error: 'ERR Bad data format' });
    plain.run('REPLICAOF redis 6379');
    bench.advance(1000);
    expect(bench.logs.map(({ text }) => text).join('\n')).toContain('Unknown RDB encoding type 99');
  });
});

test.each(['SAVE', 'DUMP p', 'DEBUG DIGEST', 'BGREWRITEAOF'])(
  '%s of a type that nobody registered stops the run, and writes no value',
  (line) => {
    const { client, process } = serverWithPile('aof-use-rdb-preamble no', withPiles([]));
    expect(() => client.run(line)).toThrow('No feature registers the value type pile');
    expect(process.files.list().filter((name) => process.files.sizeOf(name) > 0)).toEqual(['redis.conf']);
  },
);

test('two types cannot claim one RDB code', () => {
  expect(() => withPiles([{ ...pileType, rdbReaders: { 21: () => new Pile() } }])).toThrow('RDB code 21');
});
