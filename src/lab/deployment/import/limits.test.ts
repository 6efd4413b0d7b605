import { expect, test } from 'vitest';
import { notesOf } from './testing.ts';

const service = (settings) => `services:\n  a:\n    image: redis\n    ${settings.join('\n    ')}\n`;
const scripted = (script) => ({
  'compose.yaml': service(['command: sh /start.sh', 'volumes: [./start.sh:/start.sh]']),
  'start.sh': script,
});
const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');
const ipOf = (index) => `10.1.${index >> 8}.${index & 255}`;

test.each([
  ['files', Object.fromEntries(Array.from({ length: 2001 }, (_, index) => [`${index}.conf`, 'hz 20']))],
  ['nodes', { 'compose.yaml': service(['deploy: { replicas: 1201 }']) }],
  ['nodes', { 'create.sh': `redis-cli --cluster create ${lines(1201, (index) => `${ipOf(index)}:1 \\`)}` }],
  [
    'nodes',
    {
      'sentinel.conf': `sentinel monitor m 10.0.0.1 6379 1\n${lines(1199, (index) => `sentinel known-replica m ${ipOf(index)} 6379`)}`,
    },
  ],
  ['words of scripts', scripted('for a in $(seq 999); do for b in $(seq 999); do :; done; done')],
  ['calls inside calls', scripted('f() { f; }; f')],
  ['characters in one value', scripted('a=x; while :; do a=$a$a; done')],
  ['Compose documents', { 'compose.yaml': `${service([])}${'---\n'.repeat(1001)}` }],
  ['settings of redis.conf', { 'redis.conf': 'save 1 1\n'.repeat(10_001) }],
  ['characters from $A', { 'compose.yaml': service([]), '.env': `A=x\n${'A=$A$A\n'.repeat(40)}` }],
  ['lines of configs and scripts', scripted(`echo hz 20 > a\n${'cat a >> a\n'.repeat(40)}`)],
  [
    'lines of configs and scripts',
    {
      'compose.yaml': service(['command: redis-server /a.conf', 'volumes: [./a.conf:/a.conf]']),
      'a.conf': 'include /a.conf\n'.repeat(200),
    },
  ],
])('%#: too many %s are refused', (subject, files) => {
  expect(notesOf(files, 'refused')).toEqual([expect.stringContaining(`${subject} | This is past the limit`)]);
});
