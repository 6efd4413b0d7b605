import type { Cluster } from '../cluster.ts';
import { HANDSHAKE, NO_FAILOVER, SUSPECTED } from '../nodes/flags.ts';
import type { Peer } from '../nodes/peer.ts';
import { weighClaim } from '../slots/claims.ts';
import { settleCollision } from '../slots/epochs.ts';
import type { BusMessage, BusSocket, Heartbeat } from './messages.ts';

/** PING, PONG and MEET are one message under three names: news of the sender, and gossip of others. */
export function receiveHeartbeat(
  cluster: Cluster,
  sender: Peer | undefined,
  message: BusMessage,
  socket: BusSocket,
  nowMs: number,
): void {
  const { nodes, membership, addresses } = cluster;
  const { type } = message;
  if (type !== 'pong') {
    if (type === 'meet' || cluster.myself.record.ip === '') addresses.learnOwnIp(socket);
    if (type === 'meet' && !sender) membership.welcome(message, socket);
    cluster.bus.sendHeartbeat(socket, 'pong');
  }
  let dialled = nodes.at(socket.tag);
  if (cluster.isDebug) cluster.debug(`${type} packet received: ${dialled?.id ?? 'NULL'}`);
  if (dialled?.outbound !== socket) {
    dialled = undefined;
    if (sender && type === 'ping') addresses.noteAddress(sender, message, socket);
  } else if (dialled.has(HANDSHAKE)) {
    dialled = membership.finishHandshake(dialled, sender, message, socket);
    if (!dialled) return;
  } else if (dialled.number !== message.sender.number) {
    return addresses.loseAddress(dialled);
  }
  if (dialled && type === 'pong') {
    nodes.pongs.set(dialled.number, nowMs);
    nodes.setPingSent(dialled.number, 0);
    if (dialled.has(SUSPECTED)) cluster.failures.onPong(dialled);
  }
  if (sender) believe(cluster, sender, message, nowMs);
}

function believe(cluster: Cluster, sender: Peer, message: BusMessage, nowMs: number): void {
  const heartbeat = message.body as Heartbeat;
  const { configEpoch, slots } = message.holder;
  sender.mark(NO_FAILOVER, (message.flags & NO_FAILOVER) !== 0);
  cluster.roles.noteRole(sender, message.sender.masterNumber);
  weighClaim(cluster, sender, configEpoch, slots);
  if (configEpoch === cluster.myself.configEpoch) settleCollision(cluster, sender);
  cluster.gossip.absorb(sender, heartbeat, nowMs);
  if (sender.record !== message.sender) cluster.addresses.noteNames(sender, message.sender);
  if (heartbeat.forgotten.length > 0) cluster.membership.hearOfForgotten(heartbeat.forgotten);
}
