import { expect, test } from 'vitest';
import { freshRedis } from '../testing/bench.ts';

test.each([
  ['SET k abcdefgh', ['<abcde>']],
  ['APPEND k ab', ['<ab>']],
  ['RPUSH k a b c', ['<a>', '<b>']],
  ['SADD k 1 2 3', ['<1>', '<2>']],
  ['HSET k a 1 b 2 c 3', ['<a> = <1>', '<b> = <2>']],
  ['ZADD k 1.5 a', ['1.5  <a>']],
  ['XADD k 1-2 a b c d', ['1-2  <a> <b>']],
])('after %s, the preview is %j', (line, lines) => {
  const redis = freshRedis();
  redis.run(line);
  const { databases, profile } = redis.bench.nodes.get('redis').server;
  const { value } = databases[0].find('k');
  const options = { mostElements: 2, mostBytes: 4, show: (bytes) => `<${bytes}>` };
  expect(profile.valueTypes.of(value).preview(value, options)).toEqual(lines);
});
