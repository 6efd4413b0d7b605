import { SCRIPT_WHY } from '../script-reasons.ts';
import type { ContainerFiles } from './file-system.ts';
import { rehearseRestart } from './restart.ts';
import { Run, type Setup } from './run.ts';

/**
 * Follows a container from its entry point. A script may stop because it cannot write a file, as
 * `sed -i` cannot one that is mounted by itself. It is then followed again as if it could, to learn which node has failed.
 */
export function followFirstStart(setup: Setup, files: ContainerFiles): Run {
  const untouched = files.clone(true);
  const run = new Run(setup, files).follow();
  if (run.launches.length > 0 && !run.exit) rehearseRestart(run);
  if (run.launches.length > 0 || !run.hasEnded || !files.blocked) return run;
  untouched.ignoresObstacles = true;
  const meant = new Run(setup, untouched);
  const { path, place, obstacle } = files.blocked;
  meant.fail(place, SCRIPT_WHY[obstacle](path));
  return meant.follow().launches.length > 0 ? meant : run;
}
