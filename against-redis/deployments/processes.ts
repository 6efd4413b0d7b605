// Lays a deployment's files out on this machine, and works out the command of each of its processes. Only addresses,
// ports and paths are changed. It shares no code with the importer, which it is there to check.
import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { parse } from 'yaml';
import { CONFIG_FOLDER, expanded, type Files, hostIp, IMAGES } from '../../e2e/deployments/builders.ts';
import type { Deployment } from '../../e2e/deployments/pairs/pair.ts';
import { DEFAULT_ENGINE, ENGINE_NAMES, type EngineName } from '../../src/shared/engines.ts';
import { freePort } from '../redis-server.ts';

export interface Process {
  name: string;
  /** A `creator` joins a cluster's nodes, and ends. */
  role: 'server' | 'sentinel' | 'creator';
  engine: EngineName;
  /** For `sh -c`. */
  command: string;
  folder: string;
  ip: string;
  port: number;
  host?: string;
  /** Its folder is a tmpfs, so each start finds it empty. */
  isVolatile?: boolean;
}

interface Service {
  image: string;
  command: string | string[];
  networks: { backend?: { ipv4_address: string } };
  volumes?: string[];
  tmpfs?: unknown;
  profiles?: string[];
}

const PORTS = ['6379', '6380', '16379', '16380', '26379', '26380'];
const PORT = new RegExp(`\\b(${PORTS.join('|')})\\b`, 'g');
const IP = /\b(?:10\.0|172\.28|127\.0)\.0\.(\d+)\b/g;

/** Every address goes into 127.0.`block`.0/24. That includes 127.0.0.1, which then leads to no other node. */
export async function layOut(deployment: Deployment, root: string, block: number): Promise<Process[]> {
  const free = new Set<number>();
  while (free.size < PORTS.length) free.add(await freePort());
  const localize = (text: string): string =>
    text.replace(IP, `127.0.${block}.$1`).replace(PORT, (port) => `${[...free][PORTS.indexOf(port)]}`);
  const openFolder = (path: string): void => {
    mkdirSync(path, { recursive: true });
    chmodSync(path, 0o777);
  };
  openFolder(root);
  for (const [name, content] of Object.entries(deployment.files)) {
    openFolder(dirname(join(root, name)));
    writeFileSync(join(root, name), localize(content));
    chmodSync(join(root, name), 0o666);
  }
  const written =
    'compose.yaml' in deployment.files ? ofCompose(deployment, root) : ofHosts(deployment.files, root);
  return written.map((process) => {
    const { role, ip, command, folder, port } = process;
    openFolder(folder);
    const own = `--bind ${ip} --bind-source-addr ${ip} --port ${port} --cluster-port 16379`;
    return {
      ...process,
      command: localize(role === 'creator' ? command : `${command} ${own}`),
      ip: localize(ip),
      port: Number(localize(`${port}`)),
    };
  });
}

function ofHosts(files: Files, root: string): Process[] {
  return Object.keys(files)
    .filter((name) => ['redis.conf', 'sentinel.conf'].includes(basename(name)))
    .map((name) => {
      const [host, isSentinel] = [dirname(name), basename(name) === 'sentinel.conf'];
      return {
        name,
        role: isSentinel ? 'sentinel' : 'server',
        engine: DEFAULT_ENGINE,
        command: `exec redis-server ${join(root, name)}${isSentinel ? ' --sentinel' : ''}`,
        folder: join(root, host),
        ip: hostIp(Number(host.replace('db', ''))),
        port: isSentinel ? 26_379 : 6379,
        host,
      };
    });
}

function ofCompose({ files, hosts = {} }: Deployment, root: string): Process[] {
  const text = expanded(files, 'compose.yaml');
  const services = Object.entries<Service>(parse(text).services).filter(([, { profiles }]) => !profiles);
  return services.map(([name, service]) => {
    const volume = service.volumes?.find((mount) => mount.endsWith(':/data'))?.split(':')[0];
    const [folder, configs] = [join(root, volume ?? `${name}-data`), join(root, name)];
    const script = Array.isArray(service.command) ? service.command[2] : `exec ${service.command}`;
    const role = script.includes('-cli ') ? 'creator' : name.startsWith('sentinel') ? 'sentinel' : 'server';
    if (service.volumes?.some((mount) => mount.endsWith(':ro'))) {
      chmodSync(join(configs, role === 'sentinel' ? 'sentinel.conf' : 'redis.conf'), 0o444);
      chmodSync(configs, 0o555);
    }
    return {
      name,
      role,
      engine: ENGINE_NAMES.find((engine) => IMAGES[engine] === service.image) as EngineName,
      command: script.replaceAll('/data/', `${folder}/`).replaceAll(CONFIG_FOLDER, configs),
      folder,
      ip: service.networks.backend?.ipv4_address ?? '',
      port: role === 'sentinel' ? 26_379 : 6379,
      host: Object.keys(hosts).find((host) => hosts[host].includes(name)),
      isVolatile: service.tmpfs !== undefined,
    };
  });
}
