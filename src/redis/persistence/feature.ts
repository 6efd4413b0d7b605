import { MICROSECOND, SECOND } from '../../sim/time.ts';
import { debugActions } from '../admin/debug-actions.ts';
import type { Feature } from '../server/feature.ts';
import type { Server } from '../server/server.ts';
import { Aof } from './aof/aof.ts';
import { SERVER_COMMANDS } from './commands.ts';
import { DEBUG_ACTIONS } from './debug-actions.ts';
import { DUMP, RESTORE, RESTORE_ASKING } from './dump-commands.ts';
import { Fork } from './fork.ts';
import { persistenceInfo } from './info.ts';
import { Shutdown } from './shutdown.ts';
import { Snapshots } from './snapshots.ts';
import { Startup } from './startup.ts';

function install(server: Server): void {
  server.part(Startup);
  server.part(Shutdown);
  if (server.isSentinel) return;
  const fork = server.part(Fork);
  // A scheduled rewrite gets the free child before a save rule does.
  server.part(Aof);
  server.part(Snapshots);
  server.info.add('Persistence', () => persistenceInfo(server));
  server.info.add('CPU', () => ({ used_cpu_user_children: (fork.cpuNs / SECOND).toFixed(6) }));
  server.info.add('Stats', () => ({
    latest_fork_usec: Math.round(fork.latestNs / MICROSECOND),
    total_forks: fork.count,
  }));
}

export const persistence: Feature = {
  commands: [
    { group: 'server', commands: [...SERVER_COMMANDS, RESTORE_ASKING] },
    { group: 'generic', commands: [DUMP, RESTORE] },
    debugActions(DEBUG_ACTIONS),
  ],
  install,
};
