import type { Machine } from '../../sim/machine.ts';
import type { ClientSetup } from '../../programs/sandbox/protocol.ts';
import { loginOf } from '../world/logins.ts';
import type { RedisNode } from '../world/redis-node.ts';
import type { World } from '../world/world.ts';

/** The settings that an application on that machine would give ioredis for this topology. */
export function ioredisSetup(world: World, machine: Machine, own: ClientSetup['options'] = {}): ClientSetup {
  const { topology } = world.scenario;
  const [login, sentinelLogin] = [loginOf(topology), loginOf(topology, true)];
  const auth = { password: login?.password, ...(login?.user && { username: login.user }) };
  const addressOf = (node: RedisNode): { host: string; port: number } => {
    const { host, port } = world.addressing.configured(node, machine);
    return { host, port };
  };
  if (topology.mode === 'cluster') {
    const nodes = world.startingShards
      .flatMap(({ master, replicas }) => [master, ...replicas])
      .map(addressOf);
    return { nodes, options: { ...own, redisOptions: { ...auth, ...(own.redisOptions as object) } } };
  }
  // Options that name a server mean that server, whatever the topology.
  if (own.host !== undefined) return { options: { ...auth, ...own } };
  const sentinels = [...world.nodes.values()].filter((node) => node.isSentinel).map(addressOf);
  const where =
    sentinels.length > 0
      ? {
          sentinels,
          name: world.masterNames[0],
          ...(sentinelLogin && {
            sentinelUsername: sentinelLogin.user,
            sentinelPassword: sentinelLogin.password,
          }),
        }
      : addressOf(world.startingShards[0].master);
  return { options: { ...where, ...auth, ...own } };
}
