import type { EngineName } from '../../src/shared/engines.ts';
import { NEW_LINES } from './new-workloads.ts';

/*
 * Every data command but MIGRATE, which `features` times, under the order of growth that Redis documents for it.
 * `%` is a random number below the size, `SIZE` is the size and `MID` is half of it. Sizes stay steady:
 * - most replace what is there;
 * - `a & b` runs both at once, so that one puts back what the other takes. These come last, as they
 *   leave about half of the elements;
 * - `list:%` spreads the calls over many copies of `list`, until about a tenth of their elements has changed;
 * - `RESTORE key` stands for putting that key's DUMP in place of `out`.
 */
const LINES = {
  '1': `
    SET key:% value, GET key:%, GETSET key:% value, GETEX key:% EX 9999, SETEX key:% 9999 value
    PSETEX key:% 9999999 value, SETNX key:% value, MSETNX key:% value, MSET key:% a key:% b key:% c
    MGET key:% key:% key:%, STRLEN key:%, GETRANGE text MID MID, SUBSTR text 1 9, SETRANGE text MID abc
    APPEND text:% x, INCR n:%, DECR n:%, INCRBY n:% 7, DECRBY n:% 7, INCRBYFLOAT real 0.25
    GETDEL key:% & SET key:% value, DEL key:% & SET key:% value, UNLINK key:% & SET key:% value
    EXISTS key:%, TYPE key:%, TOUCH key:%, EXPIRE key:% 9999, PEXPIRE key:% 9999999, EXPIREAT key:% 9999999999
    PEXPIREAT key:% 9999999999999, TTL key:%, PTTL key:%, EXPIRETIME key:%, PEXPIRETIME key:%
    PERSIST key:% & EXPIRE key:% 9999, RENAME list list, RENAMENX list hash, COPY key:% key:copy REPLACE
    MOVE key:% 1 & SET key:% value, OBJECT ENCODING key:%, DUMP key:%, RANDOMKEY, SCAN MID, DBSIZE
    RESTORE key:000000000000
    SETBIT text MID 1, GETBIT text MID, BITFIELD text INCRBY u8 MID 1, BITFIELD_RO text GET u8 MID
    PFADD sketch m%, PFCOUNT sketch, PFMERGE merged sketch
    HSET hash m% value, HMSET hash m% value, HSETNX hash m% value, HGET hash m%, HMGET hash m% m% m%
    HEXISTS hash m%, HLEN hash, HSTRLEN hash m%, HINCRBY hash n 1, HINCRBYFLOAT hash real 0.25
    HDEL hash m% & HSET hash m% value, HRANDFIELD hash, HSCAN hash MID
    LPUSH list:% value, RPUSH list:% value, LPUSHX list:% value, RPUSHX list:% value, LPOP list:%, RPOP list:%
    BLPOP list:% 1, BRPOP list:% 1, LMPOP 1 list:% LEFT, BLMPOP 1 1 list:% LEFT, LTRIM list:% 1 -1, LLEN list
    LMOVE list list LEFT RIGHT, BLMOVE list list LEFT RIGHT 1, RPOPLPUSH list list, BRPOPLPUSH list list 1
    LRANGE list 0 9
    SADD set m%, SREM set m% & SADD set m%, SISMEMBER set m%, SMISMEMBER set m% m% m%, SCARD set, SPOP set:%
    SRANDMEMBER set, SMOVE set spare m% & SMOVE spare set m%, SSCAN set MID
    ZSCORE zset m%, ZMSCORE zset m% m% m%, ZCARD zset, ZRANDMEMBER zset, ZSCAN zset MID
    GEOPOS geo m%, GEOHASH geo m%, GEODIST geo m% m%
    XADD stream:% * field value, XLEN stream, XTRIM stream MAXLEN 9999999, XSETID stream 9999999-1
    XDEL stream %-2, XACK stream idle %-1, XGROUP CREATECONSUMER stream busy me, XINFO GROUPS stream
    XREADGROUP GROUP idle me COUNT 1 STREAMS stream:% >, XPENDING stream busy`,
  'log N': `
    ZADD zset % m%, ZINCRBY zset 1 m%, ZREM zset m% & ZADD zset % m%, ZRANK zset m%, ZREVRANK zset m%
    ZCOUNT zset 0 %, ZLEXCOUNT words - [m%, ZRANGE zset 0 9, ZREVRANGE zset 0 9, ZRANGESTORE out zset 0 9
    ZRANGEBYSCORE zset % +inf LIMIT 0 10, ZREVRANGEBYSCORE zset % -inf LIMIT 0 10
    ZRANGEBYLEX words [m% + LIMIT 0 10, ZREVRANGEBYLEX words [m% - LIMIT 0 10
    ZPOPMIN zset:%, ZPOPMAX zset:%, BZPOPMIN zset:% 1, BZPOPMAX zset:% 1, ZMPOP 1 zset:% MIN
    BZMPOP 1 1 zset:% MIN, ZREMRANGEBYRANK zset:% 0 0, ZREMRANGEBYSCORE zset MID MID & ZADD zset MID mid
    ZREMRANGEBYLEX words [mid [mid & ZADD words 0 mid
    GEOADD geo %e-5 %e-5 m%, GEOSEARCH geo FROMMEMBER m% BYRADIUS 1 m, GEORADIUS geo %e-5 %e-5 1 m
    GEOSEARCHSTORE out geo FROMMEMBER m% BYRADIUS 1 m, GEORADIUS_RO geo %e-5 %e-5 1 m
    GEORADIUSBYMEMBER geo m% 1 m, GEORADIUSBYMEMBER_RO geo m% 1 m
    XRANGE stream % + COUNT 10, XREVRANGE stream % - COUNT 10, XREAD COUNT 10 STREAMS stream %
    XCLAIM stream busy me 0 %-1, XAUTOCLAIM stream busy me 0 % COUNT 10`,
  N: `
    KEYS key:*9, BITCOUNT text, BITPOS blank 1, BITOP XOR out text blank, LCS text n:%
    HGETALL hash, HKEYS hash, HVALS hash, DUMP hash, RESTORE hash
    LINDEX list MID, LSET list MID value, LPOS list absent, LREM list 0 absent, LINSERT list BEFORE absent x
    SMEMBERS set, SINTER set other, SINTERCARD 2 set other, SINTERSTORE out set other, SUNION set other
    SUNIONSTORE out set other, SDIFF set other, SDIFFSTORE out set other, ZINTERCARD 2 zset words`,
  'N log N': `
    SORT list ALPHA, SORT_RO list ALPHA, ZUNION 2 zset words, ZUNIONSTORE out 2 zset words, ZINTER 2 zset words
    ZINTERSTORE out 2 zset words, ZDIFF 2 zset other, ZDIFFSTORE out 2 zset other`,
};

export type Order = keyof typeof LINES;
export type Lines = Partial<Record<Order, string>>;

export interface Workload {
  readonly name: string;
  readonly order: Order;
  /** Run side by side. */
  readonly commands: string[][];
  /** The key whose copies it spreads over. */
  readonly original: string | undefined;
}

function workloadsIn(linesByOrder: Lines, nameOf: (command: string[]) => string): Workload[] {
  return Object.entries(linesByOrder).flatMap(([order, lines]) =>
    lines
      .trim()
      .split(/,\s|\n\s*/)
      .map((line) => {
        const commands = line.split(' & ').map((command) => command.split(' '));
        return {
          name: commands.map(nameOf).join(' & '),
          order: order as Order,
          commands,
          original: /(text|list|z?set|stream):%/.exec(line)?.[1],
        };
      }),
  );
}

/** What Redis 7.2 lacks is named with its options, and marked `(new)`. */
export function workloadsOf(engine: EngineName): Workload[] {
  const keywordsOf = (command: string[]): string =>
    command.filter((word) => /^(?!MID|SIZE)[A-Z]/.test(word)).join(' ');
  const added = NEW_LINES[engine]
    .flatMap((lines) => workloadsIn(lines, keywordsOf))
    .map((workload) => ({ ...workload, name: `${workload.name} (new)` }));
  return [...workloadsIn(LINES, ([name]) => name), ...added].sort(
    (a, b) => a.commands.length - b.commands.length,
  );
}
