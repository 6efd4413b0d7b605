import assert from 'node:assert/strict';
import { RANDOM, REPLICAS, type Stage } from './stages.ts';

const POLL_MS = 20;
const MESSAGES = 3200;
const CALLS_PER_SUBSCRIBER = 1000;
const KEYS_PER_MIGRATE = 100;
const KEY = `key:${RANDOM}`;
const SET = ['SET', KEY, 'x'.repeat(32)];
const UNLOCK = "if redis.call('get', KEYS[1]) == ARGV[1] then return redis.call('del', KEYS[1]) end return 0";

/** What to call in Lua for each `i`, whose twelve digits are `id`. */
const FILLS = {
  strings: "'set', 'key:' .. id, 'token'",
  'small hashes': "'hset', 'user:' .. math.floor(i / 10), 'field' .. i % 10, id",
  'a hash': "'hset', 'hash', 'field' .. id, 'value' .. i",
  'a list': "'rpush', 'list', 'element' .. id",
  'a set': "'sadd', 'set', 'member' .. id",
  'a sorted set': "'zadd', 'zset', i * 7919 % 1000 / 8, 'member' .. id",
  'a stream': "'xadd', 'stream', '*', 'sensor', i % 50, 'reading', id",
};

/** One round of a job on one stage. `size` is a number of keys, elements or calls. */
export class Round {
  readonly seconds = new Map<string, number>();

  constructor(
    readonly stage: Stage,
    readonly size: number,
  ) {}

  async ask(request: string | string[], node = 'm1'): Promise<string> {
    const reply = await this.stage.ask(node, typeof request === 'string' ? request.split(' ') : request);
    assert(!(reply as { error?: string } | null)?.error, JSON.stringify(reply));
    return String(reply);
  }

  async until(request: string, pattern: RegExp, node?: string): Promise<void> {
    while (!pattern.test(await this.ask(request, node))) await this.stage.pause(POLL_MS);
  }

  fill(call: string, node?: string): Promise<string> {
    const script = `for i = 0, ${this.size - 1} do local id = ('%012d'):format(i) redis.call(${call}) end`;
    return this.ask(['EVAL', script, '0'], node);
  }

  async time(what: string, work: () => Promise<unknown>): Promise<void> {
    const startSeconds = await this.stage.cpuSeconds();
    await work();
    this.seconds.set(what, (await this.stage.cpuSeconds()) - startSeconds);
  }

  timeFlood(what: string, ...commands: string[][]): Promise<void> {
    return this.time(what, () => this.stage.flood(this.size, ...commands));
  }
}

/** Each finds `m1` empty, and leaves the servers set up as it found them. */
export const JOBS: Record<string, (round: Round) => Promise<void>> = {
  async rdb(round) {
    for (const [what, call] of Object.entries(FILLS)) {
      await round.fill(call);
      // These are so short that compiling would be much of a first pass.
      for (let pass = 0; pass < 2; pass++) {
        await round.time(`RDB save, ${what}`, () => round.ask('SAVE'));
        await round.ask('FLUSHDB');
        await round.time(`RDB load, ${what}`, () => round.ask('DEBUG RELOAD NOSAVE'));
      }
      await round.ask('FLUSHDB');
    }
  },

  async migrate(round) {
    // The keys go to m1, as every stage knows its address.
    const [source] = REPLICAS;
    for (const [what, call] of Object.entries(FILLS)) {
      await round.fill(call, source);
      const keys = (await round.ask('KEYS *', source)).split(',');
      await round.time(`MIGRATE, ${what}`, async () => {
        for (let at = 0; at < keys.length; at += KEYS_PER_MIGRATE) {
          const batch = keys.slice(at, at + KEYS_PER_MIGRATE);
          await round.ask(['MIGRATE', ...round.stage.master, '', '0', '60000', 'KEYS', ...batch], source);
        }
      });
      assert.equal(Number(await round.ask('DBSIZE')), keys.length);
      await round.ask('FLUSHDB');
    }
  },

  async aof(round) {
    const rewritten = (): Promise<void> => round.until('INFO persistence', /aof_rewrite_in_progress:0/);
    await round.ask('CONFIG SET appendonly yes').then(rewritten);
    await round.timeFlood('AOF, appending SETs', SET);
    await round.time('AOF, loading them', () => round.ask('DEBUG LOADAOF'));
    await round.time('AOF, rewriting them', () => round.ask('BGREWRITEAOF').then(rewritten));
    await round.ask('CONFIG SET appendonly no');
  },

  async replication(round) {
    const askReplicas = async (args: string[]): Promise<void> => {
      for (const node of REPLICAS) await round.ask(args, node);
    };
    const inSync = async (): Promise<void> => {
      const keyCount = await round.ask('DBSIZE');
      for (const node of REPLICAS) await round.until('INFO keyspace', new RegExp(`keys=${keyCount},`), node);
      await round.until(`WAIT ${REPLICAS.length} 0`, /./);
    };
    await round.ask('CONFIG SET repl-diskless-sync-delay 0');
    await round.fill(FILLS.strings);
    await round.time('Full sync to two replicas', async () => {
      await askReplicas(['REPLICAOF', ...round.stage.master]);
      for (const node of REPLICAS) await round.until('ROLE', /connected/, node);
    });
    await round.time('SETs streamed to two replicas', async () => {
      await round.stage.flood(round.size, SET);
      await round.ask('SET last write').then(inSync);
    });
    await askReplicas(['REPLICAOF', 'NO', 'ONE']);
    await askReplicas(['FLUSHDB']);
  },

  async scripts(round) {
    const library = `#!lua name=locks\nredis.register_function('unlock', function(KEYS, ARGV) ${UNLOCK} end)`;
    await round.ask(['FUNCTION', 'LOAD', 'REPLACE', library]);
    const subjects = { EVAL: UNLOCK, EVALSHA: await round.ask(['SCRIPT', 'LOAD', UNLOCK]), FCALL: 'unlock' };
    for (const [name, subject] of Object.entries(subjects)) {
      await round.fill(FILLS.strings);
      await round.timeFlood(`${name}, compare and delete`, [name, subject, '1', KEY, 'token']);
      assert(Number(await round.ask('DBSIZE')) < round.size / 2);
    }
  },

  transactions: (round) =>
    round.timeFlood('MULTI, INCR, EXPIRE, EXEC', ['MULTI'], ['INCR', KEY], ['EXPIRE', KEY, '99'], ['EXEC']),

  async pubsub(round) {
    const count = round.size / CALLS_PER_SUBSCRIBER;
    for (let index = 0; index < count; index++) await round.stage.subscribe('news');
    await round.until('PUBSUB NUMSUB news', new RegExp(`,${count}$`));
    await round.time(`${MESSAGES} messages to 10 and 100 subscribers`, async () => {
      await round.stage.flood(MESSAGES, ['PUBLISH', 'news', `story:${RANDOM}`]);
      await round.stage.pause(POLL_MS);
    });
    await round.ask('CLIENT KILL TYPE pubsub');
  },

  async expiry(round) {
    await round.ask('DEBUG SET-ACTIVE-EXPIRE 0');
    await round.fill(`${FILLS.strings}, 'px', 1`);
    await round.time('Active expiry', async () => {
      await round.ask('DEBUG SET-ACTIVE-EXPIRE 1');
      await round.until('DBSIZE', /^0$/);
    });
  },

  async eviction(round) {
    await round.fill(`'set', 'old:' .. id, 'token'`);
    const [usedBytes] = /(?<=used_memory:)\d+/.exec(await round.ask('INFO memory')) ?? [];
    await round.ask(`CONFIG SET maxmemory ${usedBytes} maxmemory-policy allkeys-lru`);
    await round.timeFlood('SETs that evict', SET);
    await round.ask('CONFIG SET maxmemory 0 maxmemory-policy noeviction');
  },
};
