import { debugActions } from '../admin/debug-actions.ts';
import { OK } from '../protocol/reply.ts';
import type { Feature } from '../server/feature.ts';
import { ActiveExpiry } from './active-expiry.ts';
import { Eviction } from './eviction.ts';
import { MEMORY } from './memory-command.ts';
import { memoryFields } from './memory-info.ts';
import { MemoryReport } from './memory-report.ts';
import { ReplicaExpiry } from './replica-expiry.ts';

const debugCommands = debugActions([
  {
    name: 'set-active-expire',
    arity: 3,
    syntax: '0 | 1',
    summary: 'With 0, expired keys stay until a command looks them up.',
    run: ({ server }, args) => {
      server.part(ActiveExpiry).isEnabled = Boolean(parseInt(args[2], 10));
      return OK;
    },
  },
]);

export const eviction: Feature = {
  commands: [{ group: 'server', commands: [MEMORY] }, debugCommands],
  install(server) {
    if (server.isSentinel) return;
    server.part(ActiveExpiry);
    server.part(ReplicaExpiry);
    server.part(Eviction);
    server.part(MemoryReport);
    server.info.add('Memory', () => memoryFields(server));
  },
};
