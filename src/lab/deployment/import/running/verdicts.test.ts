import { expect, test } from 'vitest';
import { drilled } from '../../drill/testing.ts';
import { importDeployment } from '../import.ts';
import { onThreeMachines, recorded, TRANSCRIPT } from './testing.ts';

const SPREAD = onThreeMachines(TRANSCRIPT);
const inPods = (text) =>
  [1, 2, 3].map((pod) => `# pod redis-${pod} ip=10.0.0.${pod} node=worker-${pod}\n`).join('') +
  text
    .replace(/^10\.0\.0\.(\d)(:\d+> )/gm, 'redis-$1$2')
    .replace(/10\.0\.0\.(\d)/g, 'redis-$1.redis.shop.svc');
const asUser = (text) =>
  text.replace(/^requirepass\n.*/gm, 'requirepass\n').replace(/^masteruser\n/gm, 'masteruser\nreplicator');

test.each([
  ['one node of each kind, without prompts', recorded('form-raw-3'), 'pass'],
  ['two nodes of a cluster', recorded('cluster'), 'pass'],
  ['three machines whose replicas log in as an ACL user', asUser(SPREAD), 'pass'],
  ['pods that know each other by name', inPods(SPREAD), 'pass'],
  ['a master without masterauth', SPREAD.replace(/^masterauth\n.*/m, 'masterauth\n'), 'fail'],
  [
    'replicas that may not be promoted',
    SPREAD.replace(/^(replica|slave)-priority\n\d+/gm, '$1-priority\n0'),
    'fail',
  ],
  ['a link that is down, as its password is wrong', recorded('link-down'), 'fail'],
  [
    'a link that is down for no reason that shows',
    SPREAD.replace('link_status:up', 'link_status:down'),
    'unknown',
  ],
])('the drill of %s', async (_, content, verdict) => {
  const { scenario } = importDeployment([{ name: 'pasted', content }]);
  const report = await drilled(scenario, { lose: ['node'] });
  expect(report.verdict, JSON.stringify([report.causes, report.unknowns])).toBe(verdict);
});
