// Writes the files of sound deployments, in the forms that operators keep them in. It knows nothing of the importer.
import { parseEnv } from 'node:util';
import { stringify } from 'yaml';
import type { EngineName } from '../../src/shared/engines.ts';

export type Files = Record<string, string>;
/** The same for every node, or worked out from its number. Nodes count from 1, and server 1 is a master. */
type Each<T> = T | ((number: number) => T);
type Service = Record<string, unknown>;

export const PASSWORD = 'copper-heron-41';
/** The ACL user that sentinels log in as. */
export const WATCHER = 'watcher';
/** That of a renamed command. */
export const NEW_NAME = 'FOLLOW-7f3a';
export const CONFIG_FOLDER = '/usr/local/etc/redis';
export const IMAGES: Record<EngineName, string> = {
  'redis-7.2': 'redis:7.2-alpine',
  'redis-8.8': 'redis:8.8',
  'valkey-9.1': 'valkey/valkey:9.1',
};
const SLOT_COUNT = 16_384;

export const serverIp = (number: number): string => `172.28.0.${10 + number}`;
export const sentinelIp = (number: number): string => `172.28.0.${20 + number}`;
export const hostIp = (number: number): string => `10.0.0.${10 + number}`;

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index + 1);
const pick = <T>(each: Each<T>, number: number): T =>
  typeof each === 'function' ? (each as (number: number) => T)(number) : each;
const text = (...lines: string[]): string => lines.flatMap((line) => (line ? `${line}\n` : [])).join('');
const familyOf = (engine: EngineName): string => engine.split('-')[0];

/** A file's text, with the variables of `.env` filled in. */
export function expanded(files: Files, name: string): string {
  const variables = parseEnv(files['.env'] ?? '');
  return files[name].replace(/\$\{(\w+)\}/g, (_, variable: string) => variables[variable] ?? '');
}

export interface SentinelPlan {
  servers?: number;
  sentinels?: number;
  /** More lines of each redis.conf. */
  server?: Each<string[]>;
  /** More lines of each sentinel.conf. */
  sentinel?: Each<string[]>;
  persistence?: string[];
  /** What follows `replicaof`. If it is empty, the file has no such line. */
  replicaof?: string;
  /** What follows `sentinel monitor`. */
  monitor?: Each<string>;
  downAfterMs?: number;
}

function serverConfig(plan: SentinelPlan, number: number, bind: string, masterIp: string): string {
  const { replicaof = `${masterIp} 6379`, persistence = ['appendonly yes'], server = [] } = plan;
  return text(
    `bind ${bind}`,
    'port 6379',
    ...persistence,
    number > 1 && replicaof ? `replicaof ${replicaof}` : '',
    ...pick(server, number),
  );
}

function sentinelConfig(plan: SentinelPlan, number: number, masterIp: string): string {
  const monitor = pick(plan.monitor ?? `mymaster ${masterIp} 6379 2`, number);
  const [name] = monitor.split(' ');
  return text(
    'port 26379',
    `sentinel monitor ${monitor}`,
    `sentinel down-after-milliseconds ${name} ${plan.downAfterMs ?? 3000}`,
    `sentinel failover-timeout ${name} 8000`,
    ...pick(plan.sentinel ?? [], number),
  );
}

/** A folder for each host, `db1` and so on, with its redis.conf and its sentinel.conf. */
export function sentinelOnHosts(plan: SentinelPlan & { bind?: Each<string> }): Files {
  const { servers = 3, sentinels = 3, bind = (number: number) => `${hostIp(number)} 127.0.0.1` } = plan;
  return Object.fromEntries([
    ...upTo(servers).map((number) => [
      `db${number}/redis.conf`,
      serverConfig(plan, number, pick(bind, number), hostIp(1)),
    ]),
    ...upTo(sentinels).map((number) => [
      `db${number}/sentinel.conf`,
      text(`bind ${hostIp(number)}`) + sentinelConfig(plan, number, hostIp(1)),
    ]),
  ]);
}

function composeFile(services: Record<string, Service>): string {
  const volumes = JSON.stringify(services).match(/[\w-]+-data(?=:)/g) ?? [];
  const subnet = (prefix: string): object => ({ ipam: { config: [{ subnet: `${prefix}.0.0/24` }] } });
  return stringify(
    {
      services,
      networks: { backend: subnet('172.28'), monitoring: subnet('172.29') },
      volumes: Object.fromEntries(volumes.map((volume) => [volume, {}])),
    },
    { aliasDuplicateObjects: false, lineWidth: 0 },
  );
}

function container(image: string, ip: string): Service {
  return { image, restart: 'unless-stopped', networks: { backend: { ipv4_address: ip } } };
}

export interface ComposePlan extends SentinelPlan {
  engine?: Each<EngineName>;
  flags?: Each<string[]>;
  /** Fields that replace those of each server's service. */
  serverService?: Each<Service>;
  sentinelService?: Each<Service>;
}

/** Services `redis-1` and `sentinel-1` and so on. Each has a static address, and mounts a folder with its config. */
export function sentinelInCompose(plan: ComposePlan): Files {
  const { servers = 3, sentinels = 3, engine = 'redis-7.2', flags = [] } = plan;
  const files: Files = {};
  const services: Record<string, Service> = {};
  for (const number of upTo(servers)) {
    const [name, own] = [`redis-${number}`, pick(engine, number)];
    files[`${name}/redis.conf`] = serverConfig(plan, number, '0.0.0.0', serverIp(1));
    services[name] = {
      ...container(IMAGES[own], serverIp(number)),
      command: [`${familyOf(own)}-server`, `${CONFIG_FOLDER}/redis.conf`, ...pick(flags, number)].join(' '),
      volumes: [`./${name}:${CONFIG_FOLDER}`, `${name}-data:/data`],
      ...pick(plan.serverService ?? {}, number),
    };
  }
  for (const number of upTo(sentinels)) {
    const [name, own] = [`sentinel-${number}`, pick(engine, 1)];
    services[name] = {
      ...container(IMAGES[own], sentinelIp(number)),
      command: `${familyOf(own)}-sentinel ${CONFIG_FOLDER}/sentinel.conf`,
      volumes: [`./${name}:${CONFIG_FOLDER}`],
      ...pick(plan.sentinelService ?? {}, number),
    };
    if (services[name].volumes) files[`${name}/sentinel.conf`] = sentinelConfig(plan, number, serverIp(1));
  }
  return { 'compose.yaml': composeFile(services), ...files };
}

/** Fields for `sentinelService` that make it Bitnami's, which is set up by variables alone. */
export function bitnamiSentinel(variables: Record<string, string | undefined>): Service {
  return {
    image: 'bitnami/redis-sentinel:7.2',
    command: undefined,
    volumes: undefined,
    environment: {
      REDIS_MASTER_HOST: serverIp(1),
      REDIS_SENTINEL_DOWN_AFTER_MILLISECONDS: '3000',
      REDIS_SENTINEL_FAILOVER_TIMEOUT: '8000',
      ...variables,
    },
  };
}

const CLUSTER_LINES = ['cluster-enabled yes', 'cluster-node-timeout 3000', 'appendonly yes'];

export interface ClusterPlan {
  engine?: EngineName;
  /** More directives, which become flags. */
  server?: Each<string[]>;
  serverService?: Each<Service>;
  /** More arguments of `redis-cli --cluster create`. */
  creation?: string;
}

/** Six services with flags and no config file, and one that joins them as three masters with a replica each. */
export function clusterInCompose(plan: ClusterPlan): Files {
  const { engine = 'redis-7.2', server = [], serverService = {}, creation } = plan;
  const nodes = upTo(6).map((number) => {
    const flags = [...CLUSTER_LINES, ...pick(server, number)].map((line) => `--${line}`);
    const service = {
      ...container(IMAGES[engine], serverIp(number)),
      command: [`${familyOf(engine)}-server`, ...flags].join(' '),
      volumes: [`redis-${number}-data:/data`],
      ...pick(serverService, number),
    };
    return [`redis-${number}`, service] as const;
  });
  const addresses = upTo(6).map((number) => `${serverIp(number)}:6379`);
  const words = ['--cluster create', ...addresses, '--cluster-replicas 1 --cluster-yes', creation ?? []];
  const create = {
    image: IMAGES[engine],
    command: [`${familyOf(engine)}-cli`, ...words].flat().join(' '),
    networks: ['backend'],
    depends_on: nodes.map(([name]) => name),
  };
  return { 'compose.yaml': composeFile({ ...Object.fromEntries(nodes), create }) };
}

/** Six of Bitnami's cluster nodes, of which the last joins them all. */
export function bitnamiCluster(variables: Record<string, string>): Files {
  const names = upTo(6).map((number) => `redis-${number}`);
  const services = names.map((name, index) => {
    const environment = {
      REDIS_PASSWORD: PASSWORD,
      REDIS_NODES: names.join(' '),
      ...(name === names.at(-1) && { REDISCLI_AUTH: PASSWORD, REDIS_CLUSTER_CREATOR: 'yes' }),
      REDIS_CLUSTER_REPLICAS: '1',
      ...variables,
    };
    const volumes = [`${name}-data:/bitnami/redis/data`];
    return [name, { ...container('bitnami/redis-cluster:7.2', serverIp(index + 1)), volumes, environment }];
  });
  return { 'compose.yaml': composeFile(Object.fromEntries(services)) };
}

export interface FormedClusterPlan {
  masters?: number;
  /** The master of each replica. Replicas are numbered after the masters. */
  replicasOf?: number[];
  /** The first slot that has a master. */
  firstSlot?: number;
  server?: Each<string[]>;
}

/** A cluster that has been formed already: a folder for each host, with its redis.conf and its nodes.conf. */
export function clusterOnHosts(plan: FormedClusterPlan): Files {
  const { masters = 3, replicasOf = upTo(masters), firstSlot = 0, server = [] } = plan;
  const numbers = upTo(masters + replicasOf.length);
  const idOf = (number: number): string => `${number}a`.repeat(20);
  const slotsBefore = (master: number): number => Math.round(((master - 1) * SLOT_COUNT) / masters);
  const row = (number: number, myself: number): string => {
    const master = replicasOf[number - masters - 1];
    const start = `${idOf(number)} ${hostIp(number)}:6379@16379 ${number === myself ? 'myself,' : ''}`;
    if (master) return `${start}slave ${idOf(master)} 0 0 ${master} connected`;
    const slots = `${Math.max(firstSlot, slotsBefore(number))}-${slotsBefore(number + 1) - 1}`;
    return `${start}master - 0 0 ${number} connected ${slots}`;
  };
  return Object.fromEntries(
    numbers.flatMap((myself) => [
      [
        `db${myself}/redis.conf`,
        text(`bind ${hostIp(myself)}`, 'port 6379', ...CLUSTER_LINES, ...pick(server, myself)),
      ],
      [
        `db${myself}/nodes.conf`,
        text(...numbers.map((number) => row(number, myself)), `vars currentEpoch ${masters} lastVoteEpoch 0`),
      ],
    ]),
  );
}
