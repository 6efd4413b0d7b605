import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { atLeast, atMost, type Figure, secondsOf } from './case.ts';

const HOSTS = { m1: 'a', s1: 'a', r1: 'b', s2: 'b', r2: 'c', s3: 'c' };
const TOPOLOGY = {
  mode: 'sentinel',
  config: { appendonly: 'yes' },
  nodes: Object.fromEntries(Object.entries(HOSTS).map(([node, host]) => [node, { host }])),
};

/** Through the built command, from its start to its end. It needs Linux's `taskset`, to keep the command to some cores. */
export async function drills(): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), 'redscope-drill-'));
  const file = join(folder, 'scenario.json');
  const outputs = new Set<string>();
  const time = (cores: string, ...options: string[]): Promise<number> =>
    secondsOf(() => {
      const ended = spawnSync('taskset', ['-c', cores, process.execPath, 'dist/cli.js', 'drill', file, '--check', ...options]);
      if (ended.status !== 0) throw new Error(`drill ended with ${ended.status}: ${String(ended.stderr)}`);
      outputs.add(String(ended.stdout));
    });
  try {
    writeFileSync(file, JSON.stringify({ version: 1, topology: TOPOLOGY }));
    const [onOne, onTwo] = [await time('0', '--seeds', '1..40'), await time('0,1', '--seeds', '1..40')];
    if (outputs.size > 1) throw new Error('the drill gave other results on two cores than on one');
    return [
      atLeast('A drill of 40 seeds on two cores, against one', onOne / onTwo, 1.7, '×'),
      atMost('The default drill of six nodes on three hosts, on two cores', await time('0,1'), 10, ' s'),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
