import type { Host } from '../sim/host.ts';
import { type ConfigProblem, readConfigFile } from './config/file.ts';
import type { Profile } from './profiles/profile.ts';
import { Listening } from './server/listening.ts';
import { Server } from './server/server.ts';

export interface LaunchOptions {
  /** A file in the host's working directory. */
  configFile?: string;
  isSentinel?: boolean;
}

const SENTINEL_PORT = 26379;

/** A server that has done nothing yet, so that observers can listen to its hooks before `launch`. */
export function createServer(
  host: Host,
  profile: Profile,
  { configFile, isSentinel = false }: LaunchOptions,
): Server {
  const server = new Server(host, profile, isSentinel);
  server.config.fileName = configFile;
  if (isSentinel) {
    server.config.set('port', SENTINEL_PORT);
    server.config.set('protected-mode', false);
  }
  for (const feature of profile.features) feature.prepare?.(server);
  return server;
}

/**
 * Starts it from its files and nothing else, as `redis-server` does, or logs why not and exits.
 * `flags` are the directives on its command line, one to a line. They are read after its config file.
 */
export function launch(server: Server, flags = ''): void {
  const { config, host, profile } = server;
  const file = host.files.read(config.fileName ?? '');
  const problem = readConfigFile(config, file === undefined ? flags : `${file}\n${flags}`, host.files);
  if (problem) return refuseToStart(server, problem);

  if (server.mode === 'cluster') limitDatabases(server);
  server.log('oO0OoO0OoO0Oo Redis is starting oO0OoO0OoO0Oo');
  server.log(
    `Redis version=${profile.version}, bits=64, commit=00000000, modified=0, pid=${host.pid}, just started`,
  );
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
  for (const feature of profile.features) if (!server.hasExited) feature.install?.(server);
  server.cron.start();
  if (!server.hasExited) server.hooks.started.emit();
}

function limitDatabases(server: Server): void {
  const { databases } = server.config.values;
  const most = server.profile.rules.mostDatabasesInCluster;
  if (databases <= most) return;
  server.warn(`WARNING: Changing databases number from ${databases} to ${most} since we are in cluster mode`);
  server.config.set('databases', most);
}

function refuseToStart(server: Server, { lineNumber, line, message }: ConfigProblem): void {
  const place =
    line === undefined ? [] : [`Reading the configuration file, at line ${lineNumber}`, `>>> '${line}'`];
  for (const text of [
    `*** FATAL CONFIG FILE ERROR (Redis ${server.profile.version}) ***`,
    ...place,
    message,
  ]) {
    server.host.log(server.profile.rules.phrasing.logLine(text, server), 'warning');
  }
  server.exit(1);
}
