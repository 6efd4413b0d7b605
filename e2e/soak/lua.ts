import { freshRedis } from '../../src/redis/testing/bench.ts';

// Node 20 can crash when optimised code calls WebAssembly exports directly, and only after a long
// warm-up. This runs enough scripts of enough shapes for every path of the glue to be optimised.
const ROUND_COUNT = 300;
const SCRIPTS_PER_ROUND = 5000;
const SCRIPTS = [
  "if redis.call('get', KEYS[1]) == ARGV[1] then return redis.call('del', KEYS[1]) end return 0",
  "redis.call('hset', KEYS[1] .. 'h', ARGV[1], 1) return #redis.call('hgetall', KEYS[1] .. 'h')",
  'return #cjson.decode(cjson.encode({ARGV[1], {n = 1}}))',
  "return select('#', pcall(redis.call, 'nothing'))",
  "return #string.format('%d', 1700000000000):gsub('0+', ARGV[1])",
];

const redis = await freshRedis().loadLua();
for (let round = 0; round < ROUND_COUNT; round++) {
  const batch = Array.from({ length: SCRIPTS_PER_ROUND }, (_, index) => {
    return ['EVAL', SCRIPTS[index % SCRIPTS.length], '1', `key:${index}`, `token:${round % 10}`];
  });
  redis.connection.sendAll(batch, (reply) => {
    if (typeof reply !== 'number') throw new Error(`Round ${round} got ${JSON.stringify(reply)}`);
  });
  redis.bench.runUntil(() => redis.connection.pendingCount === 0);
  if (round % 100 === 99) redis.run('SCRIPT FLUSH');
}
console.log(`${ROUND_COUNT * SCRIPTS_PER_ROUND} scripts ran`);
