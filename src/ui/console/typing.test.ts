import fc from 'fast-check';
import { expect, test } from 'vitest';
import { completionsOf, hintFor } from './hints.ts';
import { commandsIn } from './paste.ts';

test.each([
  ['\ufeffSET a 1\r\n\r\n# why\r\n// and why\r\nGET\u00a0a\r\n', ['SET a 1', 'GET a']],
  [
    '127.0.0.1:6379> SET a 1\nOK\nredis> GET a\n"1"\nm1:6379[2](TX)> EXEC\n1) OK\n> PING',
    ['SET a 1', 'GET a', 'EXEC', 'PING'],
  ],
  [
    '$ redis-cli --cluster create m1 \\\n  m2 m3\n>>> Performing\n[root@a ~]# ./redis-cli ping',
    ['redis-cli --cluster create m1 m2 m3', 'redis-cli ping'],
  ],
  ['EVAL "\n-- it\'s Lua\nreturn 1\n" 0\nPING', ['EVAL "\n-- it\'s Lua\nreturn 1\n" 0', 'PING']],
  [
    'INCR a   # it\'s counted\nSET b "x  # y"\nSORT ids GET # GET n',
    ['INCR a', 'SET b "x  # y"', 'SORT ids GET # GET n'],
  ],
  ["SET a 5 # don't\nSET b 6 # it's next\nGET a // and read", ['SET a 5', 'SET b 6', 'GET a']],
  ["SET a don't\nSET b won't\nGET a", ["SET a don't", "SET b won't", 'GET a']],
  ['SET a "open\nSET b "shut"\nGET b', ['SET a "open', 'SET b "shut"', 'GET b']],
  ['redis> SET a "open\n(error)\nredis> GET a"', ['SET a "open', 'GET a"']],
  ['SET tag #中文\nSET mark #\nGET a  #注释', ['SET tag #中文', 'SET mark #', 'GET a']],
  [
    '$ redis-cli -h r1\n# look\nGET a\n$ redis-cli PING\nPONG',
    ['redis-cli -h r1', 'GET a', 'redis-cli PING'],
  ],
  ['$ redis-cli\nWarning: x\n127.0.0.1:6379> GET a\n"1"', ['redis-cli', 'GET a']],
  ['RPUSH colours red  #fff', ['RPUSH colours red  #fff']],
  ['XREADGROUP GROUP g c STREAMS s >', ['XREADGROUP GROUP g c STREAMS s >']],
])('pasted %j', (text, commands) => expect(commandsIn(text)).toEqual(commands));

const COMMANDS = [
  ['CONFIG', ''],
  ['CONFIG GET', 'pattern [pattern ...]'],
  ['SET', 'key value [NX | XX] [EX seconds | KEEPTTL]'],
  ['SETEX', 'key seconds value'],
].map(([name, syntax]) => ({ name, syntax, summary: '', group: '' }));

test('completion goes a word at a time, in the case that was typed', () => {
  expect(completionsOf('se', COMMANDS)).toEqual(['set', 'setex']);
  expect(completionsOf('CO', COMMANDS)).toEqual(['CONFIG']);
  expect(completionsOf('config ', COMMANDS)).toEqual(['config get']);
  expect(completionsOf('', COMMANDS)).toEqual([]);
});

test.each([
  ['conf', 'ig'],
  ['set', ' key value [NX | XX] [EX seconds | KEEPTTL]'],
  ['SET "a b" ', 'value [NX | XX] [EX seconds | KEEPTTL]'],
  ['set a 1 ex 5', ' [NX | XX]'],
  ['config get a ', '[pattern ...]'],
  ['nope ', ''],
])('the hint after %j', (line, hint) => expect(hintFor(line, COMMANDS)).toBe(hint));

test('a broken line of a paste never changes the lines round it', () => {
  const broken = fc.constantFrom("SET a don't", 'SET a "open', "GET a # it's", 'SET a 5"', '# "', "// '");
  const sound = fc.constantFrom('PING', 'SET b "x y"', "SET c 'z # w'", 'SORT l GET # GET n');
  fc.assert(
    fc.property(
      fc.array(sound),
      broken,
      fc.array(sound),
      fc.constantFrom('\n', '\r\n'),
      (before, line, after, end) => {
        expect(commandsIn([...before, line, ...after].join(end))).toEqual([
          ...before,
          ...commandsIn(line),
          ...after,
        ]);
      },
    ),
    { seed: 1 },
  );
});
