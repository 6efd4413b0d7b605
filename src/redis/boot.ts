import type { Host } from '../sim/host.ts';
import { CommandTable } from './commands/table.ts';
import { type ConfigProblem, readConfigFile } from './config/file.ts';
import { CORE_FEATURES } from './features.ts';
import type { Feature } from './server/feature.ts';
import { Listening } from './server/listening.ts';
import { Server, VERSION } from './server/server.ts';

export interface LaunchOptions {
  /** A file in the host's working directory. */
  configFile?: string;
  isSentinel?: boolean;
}

const SENTINEL_PORT = 26379;
const features = [...CORE_FEATURES];
const CORE_GROUPS = CORE_FEATURES.flatMap((feature) => feature.commands);

export const DATA_COMMANDS = new CommandTable(CORE_GROUPS, false);
export const SENTINEL_COMMANDS = new CommandTable(CORE_GROUPS, true);

export function completeEngine(extras: readonly Feature[]): void {
  features.push(...extras);
  for (const table of [DATA_COMMANDS, SENTINEL_COMMANDS])
    table.complete(extras.flatMap((feature) => feature.commands));
}

/** A server that has done nothing yet, so that observers can listen to its hooks before `launch`. */
export function createServer(host: Host, { configFile, isSentinel = false }: LaunchOptions): Server {
  const server = new Server(host, isSentinel ? SENTINEL_COMMANDS : DATA_COMMANDS, isSentinel);
  server.config.fileName = configFile;
  if (isSentinel) {
    server.config.set('port', SENTINEL_PORT);
    server.config.set('protected-mode', false);
  }
  for (const feature of features) feature.prepare?.(server);
  return server;
}

/** Starts it from its files and nothing else, as `redis-server` does, or logs why not and exits. */
export function launch(server: Server): void {
  const { config, host } = server;
  const problem = readConfigFile(config, host.files.read(config.fileName ?? '') ?? '', host.files);
  if (problem) return refuseToStart(server, problem);

  server.log('oO0OoO0OoO0Oo Redis is starting oO0OoO0OoO0Oo');
  server.log(`Redis version=${VERSION}, bits=64, commit=00000000, modified=0, pid=${host.pid}, just started`);
  server.log('Configuration loaded');
  server.createDatabases();
  const { port } = config.values;
  server.log(`Running mode=${server.mode}, port=${port}.`);
  const listening = server.part(Listening);
  const isPortFree = listening.open();
  if (!listening.isOpen) {
    server.warn(
      isPortFree
        ? 'Configured to not listen anywhere, exiting.'
        : `Failed listening on port ${port} (tcp), aborting.`,
    );
    return server.exit(1);
  }
  for (const feature of features) if (!server.hasExited) feature.install?.(server);
  server.cron.start();
  if (!server.hasExited) server.hooks.started.emit();
}

function refuseToStart(server: Server, { lineNumber, line, message }: ConfigProblem): void {
  const place =
    line === undefined ? [] : [`Reading the configuration file, at line ${lineNumber}`, `>>> '${line}'`];
  for (const text of [`*** FATAL CONFIG FILE ERROR (Redis ${VERSION}) ***`, ...place, message]) {
    server.host.log(text, 'warning');
  }
  server.exit(1);
}
