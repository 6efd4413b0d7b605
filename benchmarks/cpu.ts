import { readdirSync, readFileSync } from 'node:fs';

/** Of all its threads, so that garbage collection and compiling count. Only Linux tells it this finely. */
export function cpuSecondsOf(pid: number): number {
  const tasks = `/proc/${pid}/task`;
  return readdirSync(tasks).reduce(
    (sum, task) => sum + parseInt(readFileSync(`${tasks}/${task}/schedstat`, 'utf8'), 10) / 1e9,
    0,
  );
}
