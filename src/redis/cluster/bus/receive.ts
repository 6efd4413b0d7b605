import { PubSub } from '../../pubsub/pubsub.ts';
import { Cost } from '../../server/cost.ts';
import type { Cluster } from '../cluster.ts';
import { HANDSHAKE } from '../nodes/flags.ts';
import type { Peer } from '../nodes/peer.ts';
import { receiveUpdate } from '../slots/claims.ts';
import { BusCost } from './cost.ts';
import { receiveHeartbeat } from './heartbeat.ts';
import { type BusMessage, type BusSocket, Heartbeat, MESSAGE_CODES } from './messages.ts';

/** Reads a message's header and hands its body to whoever deals with it. */
export function receive(cluster: Cluster, message: BusMessage, socket: BusSocket): void {
  const { body, type, sizeBytes } = message;
  const { nowMs, server } = cluster;
  const code = MESSAGE_CODES[type];
  cluster.host.work(Cost.read + BusCost.header + sizeBytes * Cost.byte);
  cluster.bus.receivedCounts[code]++;
  if (cluster.isDebug) cluster.debug(`--- Processing packet of type ${type}, ${sizeBytes} bytes`);
  if (code === cluster.droppedCode) return server.warn('Dropping packet that matches debug drop filter');

  const sender = identify(cluster, message, socket, nowMs);
  if (sender) readHeader(cluster, sender, message, nowMs);
  if (body instanceof Heartbeat) receiveHeartbeat(cluster, sender, message, socket, nowMs);
  else if (sender) obey(cluster, sender, message);
  else if (body.type === 'fail') {
    server.log(`Ignoring FAIL message from unknown node ${message.sender.id} about ${body.subject.id}`);
  }
}

/** A stranger gets answers to its pings, and is not believed. */
function identify(cluster: Cluster, message: BusMessage, socket: BusSocket, nowMs: number): Peer | undefined {
  const linked = cluster.nodes.at(socket.tag);
  if (linked && !linked.has(HANDSHAKE)) return linked;
  const sender = cluster.nodes.at(message.sender.number);
  if (sender && !linked) cluster.links.attachInbound(sender, socket, nowMs);
  return sender;
}

function readHeader(cluster: Cluster, sender: Peer, message: BusMessage, nowMs: number): void {
  cluster.nodes.heardMs[sender.number] = nowMs;
  sender.replicationOffset = message.offset;
  if (message.currentEpoch > cluster.currentEpoch) {
    cluster.currentEpoch = message.currentEpoch;
    cluster.summaryChanged();
  }
  if (message.holder.configEpoch > sender.configEpoch) {
    sender.edit({ configEpoch: message.holder.configEpoch });
    cluster.saveSoon('synced');
  }
  if (message.isPaused) cluster.manual.onPausedMaster(sender);
}

function obey(cluster: Cluster, sender: Peer, message: BusMessage): void {
  const { body } = message;
  const { nodes } = cluster;
  switch (body.type) {
    case 'fail':
      return cluster.failures.onVerdict(sender, nodes.at(body.subject.number));
    case 'update':
      return receiveUpdate(cluster, nodes.at(body.subject.number), body.subject.configEpoch, body.slots);
    case 'auth-req':
      return cluster.voter.onRequest(sender, message, body.isForced);
    case 'auth-ack':
      return cluster.election.onVote(sender, message.currentEpoch);
    case 'mfstart':
      return cluster.manual.onRequest(sender);
    case 'publish':
    case 'publishshard':
      cluster.server.existingPart(PubSub)?.deliver(body.channel, body.message, body.type === 'publishshard');
  }
}
