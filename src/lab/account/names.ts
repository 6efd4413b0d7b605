import { DATABASE_PORT } from '../../clients/database/database.ts';
import { clusterSignals } from '../../redis/cluster/inspect.ts';
import { sentinelChanges } from '../../redis/sentinel/inspect.ts';
import { Sentinel } from '../../redis/sentinel/sentinel.ts';
import { DATABASE_NAME } from '../app/schema.ts';
import type { World } from '../world/world.ts';

/** The lab's names for what Redis calls by address or by id. Names of the departed stay. */
export class Names {
  /** Keyed by `ip:port` and by 40-digit id. */
  private readonly byKey = new Map<string, string>();
  private snapshot: Record<string, string> | undefined;

  constructor(world: World) {
    if (world.app) this.learn(`${DATABASE_NAME}:${DATABASE_PORT}`, DATABASE_NAME);
    const { proxy } = world;
    proxy?.started.on(() => this.learn(`${proxy.ip}:${proxy.port}`, proxy.name));
    world.serverCreated.on((node, server) => {
      const { name, address, port, machine, plan } = node;
      const announced = world.addressing.announced(node);
      if (world.nodeAt(announced) === node) this.learn(`${announced.host}:${announced.port}`, name);
      for (const alias of world.addressing.wiring.aliasesOf(node))
        if (world.nodeAt(alias) === node) this.learn(`${alias.host}:${alias.port}`, name);
      if (plan.publish !== undefined)
        for (const host of [machine.ip, machine.name]) this.learn(`${host}:${plan.publish}`, name);
      const learnId = (): void => {
        const id = server.existingPart(Sentinel)?.id ?? clusterSignals(server).cluster?.myself?.id;
        if (id) this.learn(id, name);
      };
      for (const signal of [
        server.hooks.ready,
        sentinelChanges(server),
        clusterSignals(server).summaryChanged,
      ])
        signal.on(learnId);
      for (const key of [`${address.host}:${port}`, `${name}:${port}`, server.runId]) this.learn(key, name);
    });
  }

  get all(): Record<string, string> {
    return (this.snapshot ??= Object.fromEntries(this.byKey));
  }

  learn(key: string, name: string): void {
    if (this.byKey.get(key) === name) return;
    this.byKey.set(key, name);
    this.snapshot = undefined;
  }

  ofId(id: string): string {
    return this.byKey.get(id) ?? id.slice(0, 8);
  }

  /** A node that was replaced shares its name with its successor, so all but the last are told apart by their ids. */
  ofIds(ids: readonly string[]): Map<string, string> {
    const lastIds = new Set(new Map(ids.map((id) => [this.ofId(id), id])).values());
    return new Map(
      ids.map((id) => [id, lastIds.has(id) ? this.ofId(id) : `${this.ofId(id)}·${id.slice(0, 4)}`]),
    );
  }

  ofAddress(host: string, port: number | string): string {
    return this.byKey.get(`${host}:${port}`) ?? `${host}:${port}`;
  }
}
