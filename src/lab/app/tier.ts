import { EXPIRY_NOTICE_MS } from '../../shared/cache.ts';
import type { Host } from '../../sim/host.ts';
import { MILLISECOND, msToNs, nsToMs } from '../../sim/time.ts';
import { App } from '../../clients/app/app.ts';
import { keyOf } from '../../clients/app/cache-aside.ts';
import { expire, idsUpTo, CONCURRENCY, warmUp } from '../../clients/app/maintenance.ts';
import { LoadBalancer, type TrafficSettings } from '../../clients/app/load-balancer.ts';
import { type IsExpired, stampItems } from '../../clients/app/own-get.ts';
import { applyRemedies } from '../../clients/app/remedies/remedies.ts';
import { Tally } from '../../clients/app/tally.ts';
import { HOT_ID } from '../../clients/database/catalogue.ts';
import { DATABASE_PORT } from '../../clients/database/database.ts';
import { RedisClient } from '../../clients/library/client.ts';
import { fixedDirectory } from '../../clients/library/directory.ts';
import type { Request } from '../../clients/library/request.ts';
import type { Scenario } from '../scenario/schema.ts';
import { connectClient } from '../world/client-setup.ts';
import type { World } from '../world/world.ts';
import { AppServer, DatabaseServer } from './members.ts';
import {
  APP_DEFAULTS,
  type AppOptions,
  appServerNames,
  DATABASE_DEFAULTS,
  DATABASE_NAME,
  DEFAULT_TRAFFIC,
} from './schema.ts';

interface Timeouts {
  queryMs: number;
  redisMs: number;
  retries: number;
}

const MAINTENANCE_TIMEOUTS: Timeouts = { queryMs: 60_000, redisMs: 10_000, retries: 20 };
const DATABASE = { master: { host: DATABASE_NAME, port: DATABASE_PORT }, replicas: [] };

/** How long before time 0 the cache must start to fill. It errs on the long side: idle time is free. */
export function fillingNs({ app, topology, network, start }: Scenario): number {
  if (!app || start === 'cold') return 0;
  const { items, valueSize } = { ...APP_DEFAULTS, ...app };
  const { query, hotQuery = 0, cores } = { ...DATABASE_DEFAULTS, ...app.database };
  const cpu = Math.max(
    topology.cpu ?? 1,
    ...Object.values(topology.nodes ?? {}).map((node) => node.cpu ?? 1),
  );
  const tripMs = 2 * ((network?.latency ?? 0.2) + (network?.jitter ?? 0));
  const eachMs = cpu * (0.05 + valueSize * 1e-6) + tripMs / 10 + query / cores / 100;
  return Math.ceil(500 + 1000 * tripMs + 2 * (hotQuery + query) + items * eachMs) * MILLISECOND;
}

/** A shop in front of Redis: its users, its app servers and its database. */
export class AppTier {
  readonly options: typeof APP_DEFAULTS & AppOptions;
  readonly tally = new Tally();
  readonly servers: AppServer[];
  readonly database: DatabaseServer;
  readonly loadBalancer: LoadBalancer<AppServer>;
  private deployedMaintenance: App | undefined;
  /** The latest `expire` of each kind: when it was done, and when it takes effect. */
  private readonly aged: Partial<Record<'hot' | 'all', { atMs: number; dueMs: number }>> = {};

  constructor(
    private readonly world: World,
    options: AppOptions,
  ) {
    this.options = { ...APP_DEFAULTS, ...options };
    this.servers = appServerNames(options).map((name) => new AppServer(world, this, name));
    this.database = new DatabaseServer(world, this);
    for (const member of [...this.servers, this.database]) world.programs.set(member.name, member);
    const { items, timeout, retries } = this.options;
    const settings = { items, retries, timeoutNs: msToNs(timeout) };
    this.loadBalancer = new LoadBalancer(
      world.operator.host,
      settings,
      this.servers,
      this.tally,
      (server, request) => world.requestDone.emit(server, request),
    );
  }

  get rate(): number {
    return this.loadBalancer.rate;
  }

  get hotKey(): string {
    return this.keyOf(HOT_ID);
  }

  /** Where that item is cached; with copies, the first of them. */
  keyOf(id: number): string {
    return this.deployedMaintenance?.steps.keysOf(id)[0] ?? keyOf(id);
  }

  exists(id: number): boolean {
    return id >= 1 && id <= this.options.items;
  }

  /** `expire` ages every copy of an item, and not just the one under its key. */
  readonly isExpired: IsExpired = (id, readAtMs) => {
    const { nowMs, aged } = this;
    const agings = id === HOT_ID ? [aged.all, aged.hot] : [aged.all];
    return (
      nowMs > readAtMs + this.options.ttl ||
      agings.some((aging) => aging && readAtMs <= aging.atMs && nowMs > aging.dueMs)
    );
  };

  private get nowMs(): number {
    return nsToMs(this.world.simulation.scheduler.nowNs);
  }

  /** The operator's own copy of the application, which serves nobody. It is deployed once Redis is up. */
  private get maintenance(): App {
    return (this.deployedMaintenance ??= this.deploy(
      this.world.operator.host,
      MAINTENANCE_TIMEOUTS,
      () => {},
    ));
  }

  /** Fills the cache, then starts the app servers, and lets callers in from time 0. */
  launch(serversAtNs: number): void {
    const { scenario, simulation, operator } = this.world;
    const { age, warm = scenario.start !== 'cold', traffic = DEFAULT_TRAFFIC } = this.options;
    const { host } = operator;
    const at = (atNs: number, job: () => void): void =>
      host.timer(job).start(Math.max(0, atNs - host.nowNs()));
    const fillingAtNs = serversAtNs - fillingNs(scenario);
    simulation.scheduler.schedule(this.database.launch, fillingAtNs);
    for (const server of this.servers) simulation.scheduler.schedule(server.launch, serversAtNs);
    at(fillingAtNs, () => {
      const cachedAtMs = Math.round(host.wallMs() - nsToMs(host.nowNs()) - age);
      this.maintenance.spawn(warm ? warmUp(this.maintenance, cachedAtMs) : this.maintenance.steps.prepare());
    });
    at(0, () => Object.entries(traffic).forEach(([name, settings]) => this.setTraffic(name, settings)));
  }

  setTraffic(name: string, settings: TrafficSettings): void {
    this.loadBalancer.setStream(name, settings);
  }

  expire(which: 'hot' | 'all', inMs = EXPIRY_NOTICE_MS): void {
    this.aged[which] = { atMs: this.nowMs, dueMs: this.nowMs + inMs };
    this.maintenance.spawn(
      expire(this.maintenance, which === 'hot' ? [HOT_ID] : idsUpTo(this.options.items), inMs),
    );
  }

  request(kind: 'read' | 'update', via?: string): void {
    this.loadBalancer.sendOne(
      kind === 'update',
      this.servers.find(({ name }) => name === via),
    );
  }

  warm(): void {
    this.maintenance.spawn(warmUp(this.maintenance));
  }

  deploy(host: Host, { queryMs, redisMs, retries }: Timeouts, onCall: (request: Request) => void): App {
    const { servers, items, ttl, valueSize, build = 0, connections, remedies = {} } = this.options;
    const common = { size: CONCURRENCY, retries, readFrom: 'master', refresh: 'on-error' } as const;
    const ofDatabase = { ...common, size: connections, retries: 0, timeoutNs: msToNs(queryMs), greeting: [] };
    const app = new App(
      host,
      { servers, items, ttlMs: ttl, valueBytes: valueSize, buildMs: build },
      {
        connectRedis: (readFrom) =>
          connectClient(this.world, host, undefined, { ...common, readFrom, timeoutNs: msToNs(redisMs) }),
        database: new RedisClient(host, fixedDirectory([DATABASE]), ofDatabase),
        tally: this.tally,
        onCall,
      },
    );
    applyRemedies(app, remedies);
    if (this.options.code) stampItems(app);
    return app;
  }
}
