import { VALKEY_PHRASING } from '../../events/valkey-phrases.ts';
import type { Rules } from '../../profiles/rules.ts';
import type { Feature } from '../../server/feature.ts';
import type { Server } from '../../server/server.ts';
import { SizeLogs } from './commandlog.ts';
import { LATER_RULES, laterClientFields } from './common.ts';
import { withInserted } from './fields.ts';
import { VALKEY_ADMIN_COMMANDS, VALKEY_AMENDMENTS } from './valkey-commands.ts';
import { addValkeyInfo, FORKED_VERSION } from './valkey-info.ts';

function followImportMode(server: Server): void {
  const update = (): void => {
    server.isImporting = server.config.values['import-mode'] && !server.isReplica;
  };
  server.config.watch('import-mode', update);
  server.hooks.roleChanged.on(update);
}

export const VALKEY_ADMIN_RULES: Partial<Rules> = {
  ...LATER_RULES,
  phrasing: VALKEY_PHRASING,
  clientFields: (common, client) =>
    withInserted(laterClientFields(common, client), { flags: { capa: client.capabilities } }),
  hasDatabaseRights: true,
  requests: { looksPastZeroBytes: 'counts', checksLineEnds: true, joinsQuotedWords: true },
  lua: {
    ...LATER_RULES.lua,
    apiNames: ['redis', 'server'],
    constants: (version) => ({
      REDIS_VERSION: FORKED_VERSION,
      VALKEY_VERSION: version,
      SERVER_NAME: 'valkey',
    }),
  },
};

export const valkeyAdmin: Feature = {
  commands: VALKEY_ADMIN_COMMANDS,
  amendments: VALKEY_AMENDMENTS,
  install(server) {
    addValkeyInfo(server);
    if (server.isSentinel) return;
    server.part(SizeLogs);
    followImportMode(server);
  },
};
