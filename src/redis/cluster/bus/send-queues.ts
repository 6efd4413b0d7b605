import { Queue } from '../../../sim/queue.ts';
import type { BusMessage, BusSocket } from './messages.ts';

/** What Redis allocates for a link's empty queue, for each place in it, and around each message. */
const EMPTY_QUEUE_BYTES = 48;
const PLACE_BYTES = 24;
const WRAPPER_BYTES = 16;

interface Backlog {
  readonly messages: Queue<BusMessage>;
  wireBytes: number;
}

/** Not a method, so that the usual message does not fetch `queues` from memory. */
export function sendOrQueue(socket: BusSocket, message: BusMessage, queues: SendQueues): void {
  const roomBefore = socket.roomBytes;
  socket.send(message);
  // A closed socket takes nothing, and so its room stays as it was.
  if (socket.roomBytes < 0 && socket.roomBytes < roomBefore) queues.hold(socket, message);
}

/**
 * The messages that wait in a node's own memory, because the kernel has no room for them yet. A message
 * stays until its last byte has been taken. One that is broadcast counts in the queue of every link that it
 * waits on, but only once in the node's memory.
 */
export class SendQueues {
  /** Only of links that are backed up, so a healthy node has none. */
  private readonly backlogs = new Map<BusSocket, Backlog>();
  private readonly linkCounts = new Map<BusMessage, number>();
  private heldBytes = 0;

  /** Beyond what idle links take. */
  get memoryBytes(): number {
    if (this.backlogs.size > 0) for (const socket of this.backlogs.keys()) this.dropTaken(socket);
    return this.heldBytes;
  }

  /** As CLUSTER LINKS reports it, and `cluster-link-sendbuf-limit` bounds it. */
  bytesOf(socket: BusSocket): number {
    this.dropTaken(socket);
    const backlog = this.backlogs.get(socket);
    if (!backlog) return EMPTY_QUEUE_BYTES;
    return EMPTY_QUEUE_BYTES + backlog.wireBytes + backlog.messages.length * (PLACE_BYTES + WRAPPER_BYTES);
  }

  /** For a link that has been closed. */
  free(socket: BusSocket): void {
    if (this.backlogs.size > 0) this.dropAllBut(socket, 0);
  }

  hold(socket: BusSocket, message: BusMessage): void {
    const backlog = this.backlogs.get(socket) ?? { messages: new Queue(), wireBytes: 0 };
    const linkCount = this.linkCounts.get(message) ?? 0;
    this.backlogs.set(socket, backlog);
    backlog.messages.push(message);
    backlog.wireBytes += message.sizeBytes;
    this.linkCounts.set(message, linkCount + 1);
    this.heldBytes += PLACE_BYTES + (linkCount === 0 ? WRAPPER_BYTES + message.sizeBytes : 0);
    this.dropTaken(socket);
  }

  private dropTaken(socket: BusSocket): void {
    this.dropAllBut(socket, Math.max(0, -socket.roomBytes));
  }

  /** Keeps the messages that have a part in the last `waitingBytes`. */
  private dropAllBut(socket: BusSocket, waitingBytes: number): void {
    const backlog = this.backlogs.get(socket);
    if (!backlog) return;
    const { messages } = backlog;
    while (messages.length > 0 && backlog.wireBytes - messages.at(0).sizeBytes >= waitingBytes) {
      const message = messages.at(0);
      const linkCount = (this.linkCounts.get(message) ?? 0) - 1;
      messages.shift();
      backlog.wireBytes -= message.sizeBytes;
      this.heldBytes -= PLACE_BYTES + (linkCount === 0 ? WRAPPER_BYTES + message.sizeBytes : 0);
      if (linkCount > 0) this.linkCounts.set(message, linkCount);
      else this.linkCounts.delete(message);
    }
    if (messages.length === 0) this.backlogs.delete(socket);
  }
}
