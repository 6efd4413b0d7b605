import { Addresses } from './addresses.ts';
import { assert, broken } from './assert.ts';
import { Cuts } from './cuts.ts';
import { Callee, Caller, type Endpoint, RoutedCallee } from './endpoint.ts';
import type { CloseReason, Payload, SocketHandler } from './host.ts';
import { KeepaliveTimer } from './keepalive.ts';
import { arrivalTime, type LinkSettings, roundTripNs, slowestTransferNs } from './link-timing.ts';
import type { Machine } from './machine.ts';
import type { Process } from './process.ts';
import { type Task, task } from './scheduler.ts';
import { type Segment, Segments } from './segment.ts';
import { Signal } from './signal.ts';
import type { Simulation } from './simulation.ts';
import { listenerOn, type Route } from './stacks.ts';
import { Stall } from './stall.ts';
import { bufferBytesFor, LARGEST_BUFFER_BYTES, PACKET_BYTES } from './tcp-timing.ts';
import { UnansweredDial } from './unanswered-dial.ts';

/** What went unanswered until the kernel dropped the connection. */
export type GiveUpCause = 'retries' | 'keepalive';

/** Its process was killed while still busy with the work that comes before the send. */
function wasNeverSent(segment: Segment): boolean {
  const { process } = segment.from;
  return !process.isAlive && segment.kind === 'data' && segment.sentNs > process.endedNs;
}

/**
 * Carries segments between endpoints, as TCP does: in order and without loss.
 *
 * A segment that meets a cut, a dark machine or packet loss waits in a `Stall`, with all that follow it,
 * until a retry gets through or the sender gives up. Whether anyone is still there to take it is settled on arrival:
 * a machine that is on answers for a dead process with a refusal or a reset.
 */
export class Network {
  readonly addresses = new Addresses();
  readonly cuts = new Cuts();
  readonly segments = new Segments();
  /** Data has been put on the wire, with its arrival time worked out. For observers. */
  readonly sent = new Signal<Segment>();
  /** Data has reached a live endpoint. For observers. */
  readonly delivered = new Signal<Segment>();
  /** A kernel is about to drop a connection, as its peer has been silent for too long. For observers. */
  readonly gaveUp = new Signal<Endpoint, GiveUpCause>();
  /** By sender. */
  readonly stalls = new Map<Endpoint, Stall>();
  readonly unansweredDials = new Map<Endpoint, UnansweredDial>();
  private readonly keepaliveTimers = new Map<Endpoint, KeepaliveTimer>();
  /** What was sent before the handshake ended, by sender. */
  private readonly held = new Map<Endpoint, Segment[]>();

  constructor(
    private readonly simulation: Simulation,
    readonly link: LinkSettings,
  ) {
    this.cuts.added.on(() => this.reviewAllKeepalives());
  }

  /** Attempts to connect that wait at a cut or a dark machine. */
  get unansweredDialCount(): number {
    return this.unansweredDials.size;
  }

  dial<P extends Payload>(
    from: Process,
    address: string,
    port: number,
    purpose: string,
    handler: SocketHandler<P>,
  ): Caller {
    const ip = this.addresses.resolve(address, from);
    const lookUpNs = from.beginLookUp(address);
    const localPort = from.machine.ephemeralPort();
    const endpoint = new Caller(from, purpose, localPort, ip ?? address, port, handler);
    if (!from.isAlive) endpoint.close();
    else if (ip === undefined) from.timer(() => endpoint.fail('unresolved')).start(lookUpNs);
    else endpoint.signal('dial', from.nowNs() + lookUpNs);
    return endpoint;
  }

  transmit(segment: Segment): void {
    const { from } = segment;
    const to = from.peer?.process.machine ?? this.destinationOf(from);
    if (!to) return this.stallDial(from);
    const ahead = from.lastSent && !wasNeverSent(from.lastSent) ? from.lastSent : undefined;
    const arrivalNs = this.arrivalAt(segment, to);
    segment.arrivalNs = ahead && ahead.arrivalNs > arrivalNs ? ahead.arrivalNs : arrivalNs;
    from.lastSent = segment;
    this.simulation.scheduler.schedule(segment, segment.arrivalNs);
    if (segment.kind === 'data') this.sent.emit(segment);
  }

  arrive(segment: Segment): void {
    const { from } = segment;
    if (segment.isSpare) broken('a recycled segment does not arrive');
    if (from.lastSent === segment) from.lastSent = undefined;
    if (wasNeverSent(segment)) return;
    if (segment.kind === 'dial') return this.answerDial(segment);

    if (segment.kind === 'reset') return this.arriveAsReset(segment);
    const stall = this.stalls.size > 0 ? this.stalls.get(from) : undefined;
    if (stall) stall.add(segment);
    else if (this.isSound(from) || (segment.kind === 'answer' && this.carries(from))) this.deliver(segment);
    else this.beginStall(from).add(segment);
  }

  /** Hands a segment to the kernel at the other end. */
  deliver(segment: Segment): void {
    const { from } = segment;
    const to = from.otherEnd;
    const { scheduler, digest } = this.simulation;
    digest.addDelivery(scheduler.nowNs, from.process.pid, to.process.pid, segment.sizeBytes);
    if (this.stalls.size > 0) this.stalls.get(to)?.acknowledge();
    if (to.isGone) {
      if (segment.kind === 'data' || segment.kind === 'answer') to.signal('reset', scheduler.nowNs);
      return;
    }
    to.noteDelivery(scheduler.nowNs);
    if (segment.kind === 'answer') this.open(to);
    else if (segment.kind === 'data') this.delivered.emit(segment);
    to.receive(segment);
  }

  /** Whether this end's packets have a way to the other end's machine. */
  carries(from: Endpoint): boolean {
    const to = from.otherEnd.process;
    return to.isOnline && !this.cuts.blocks(from.process, to);
  }

  /** Whether every packet of the connection gets through, in both directions. */
  isSound(endpoint: Endpoint): boolean {
    const { process } = endpoint;
    const other = endpoint.otherEnd.process;
    if (!other.isOnline || process.machine.lossShare > 0 || other.machine.lossShare > 0) return false;
    return !this.cuts.blocks(process, other) && !this.cuts.blocks(other, process);
  }

  /** Draws the fate of one packet from this end. */
  losesPacket({ process, otherEnd }: Endpoint): boolean {
    return this.losesPacketTo(process, otherEnd.process.machine);
  }

  roundTripNs({ process, otherEnd }: Endpoint): number {
    return roundTripNs(process.machine, otherEnd.process.machine, this.link);
  }

  packetTransferNs({ process, otherEnd }: Endpoint): number {
    return slowestTransferNs(PACKET_BYTES, process.machine, otherEnd.process.machine);
  }

  /** Makes the machine lose that share of the packets that it sends and of those that it receives. */
  setLoss(machine: Machine, share: number): void {
    machine.lossShare = share;
    if (share > 0) this.reviewAllKeepalives();
  }

  endStall({ sender }: Stall): void {
    this.stalls.delete(sender);
  }

  giveUp(endpoint: Endpoint, cause: GiveUpCause): void {
    this.gaveUp.emit(endpoint, cause);
    if (cause === 'keepalive') endpoint.signal('reset', this.simulation.scheduler.nowNs);
    this.abort(endpoint, 'timeout');
    this.reviewKeepalive(endpoint.otherEnd);
  }

  /** Starts the socket's keepalive timer, if it wants probes and one could now fail. */
  reviewKeepalive(endpoint: Endpoint): void {
    const { keepalive } = endpoint;
    if (!keepalive || !endpoint.isOpen) return;
    if ((this.isSound(endpoint) && !endpoint.otherEnd.isGone) || this.keepaliveTimers.has(endpoint)) return;
    this.keepaliveTimers.set(endpoint, new KeepaliveTimer(this, endpoint, keepalive));
  }

  stopKeepalive(endpoint: Endpoint): void {
    this.stopTimer(this.keepaliveTimers, endpoint);
  }

  hold(segment: Segment): void {
    const segments = this.held.get(segment.from);
    if (segments) segments.push(segment);
    else this.held.set(segment.from, [segment]);
  }

  /** Ends an attempt to connect, and returns what was sent during it. */
  endDial(caller: Endpoint): readonly Segment[] {
    this.stopTimer(this.unansweredDials, caller);
    if (this.held.size === 0) return [];
    const segments = this.held.get(caller) ?? [];
    this.held.delete(caller);
    return segments;
  }

  /** What a machine's kernel was still trying to send is lost with its power. */
  forget(machine: Machine): void {
    for (const stall of this.stalls.values()) {
      if (stall.sender.process.machine === machine) stall.abandon();
    }
  }

  private beginStall(sender: Endpoint): Stall {
    const stall = new Stall(this, sender);
    this.stalls.set(sender, stall);
    return stall;
  }

  /** A reset is sent once and never again, and both kernels drop what they had still to send. */
  private arriveAsReset(segment: Segment): void {
    const { from } = segment;
    const to = from.otherEnd;
    this.stalls.get(from)?.abandon();
    if (!this.carries(from)) this.reviewKeepalive(to);
    else if (this.stalls.has(to)) this.abort(to, 'reset');
    else this.deliver(segment);
  }

  private abort(endpoint: Endpoint, reason: CloseReason): void {
    this.stalls.get(endpoint)?.abandon();
    this.stopKeepalive(endpoint);
    endpoint.abort(reason);
  }

  private reviewAllKeepalives(): void {
    for (const machine of [...this.simulation.machines.values(), this.simulation.outside])
      for (const { endpoints } of machine.processes)
        for (const endpoint of endpoints) this.reviewKeepalive(endpoint);
  }

  private stopTimer(timers: Map<Endpoint, { alarm: Task }>, endpoint: Endpoint): void {
    const timer = timers.size > 0 ? timers.get(endpoint) : undefined;
    if (!timer) return;
    this.simulation.scheduler.cancel(timer.alarm);
    timers.delete(endpoint);
  }

  private losesPacketTo(sender: Process, to: Machine): boolean {
    const from = sender.machine;
    const { outside } = this.simulation;
    if (from === to || from === outside || to === outside) return false;
    const survival = (1 - from.lossShare) * (1 - to.lossShare);
    return survival < 1 && sender.networkRandom.fraction() >= survival;
  }

  private arrivalAt(segment: Segment, to: Machine): number {
    const { outside, scheduler } = this.simulation;
    const startNs = Math.max(segment.sentNs, scheduler.nowNs);
    const isBridged = to === outside || segment.from.process.machine === outside;
    return isBridged ? startNs : arrivalTime(segment, to, startNs, this.link);
  }

  destinationOf(endpoint: Endpoint): Machine | undefined {
    const { process, remoteIp, remotePort } = endpoint;
    if (!this.addresses.stacks?.cover(remoteIp, process))
      return this.addresses.route(process.machine, remoteIp, remotePort);
    const route = this.routeOf(endpoint);
    // A stopped container's address is silent, but the machine refuses the ports that it had published.
    const isSilent = !route || (!route.stack.isPresent && route.ip === remoteIp);
    return isSilent ? undefined : route.stack.machineAt(route.port);
  }

  /** The program that has, or last had, the port that a dial leads to on that machine. */
  calleeNameOf(caller: Endpoint, machine: Machine): string | undefined {
    const { remoteIp, remotePort } = caller;
    const route = this.routeOf(caller);
    return route
      ? route.stack.lastListenerNames.get(route.port)
      : machine.lastListenerNames.get(machine.publishedPortAt(remoteIp, remotePort) ?? remotePort);
  }

  private routeOf({ process, remoteIp, remotePort }: Endpoint): Route | undefined {
    return this.addresses.stacks?.route(remoteIp, remotePort, process);
  }

  private answerDial(segment: Segment): void {
    const caller = segment.from;
    assert(caller instanceof Caller && !caller.peer, 'a dial comes from a caller that nobody has answered');
    if (caller.state === 'closed') return;
    const { scheduler } = this.simulation;
    const machine = this.destinationOf(caller);
    if (!machine) return this.stallDial(caller);
    const route = this.routeOf(caller);
    const callee = route ? listenerOn(route) : machine.processAt(caller.remoteIp, caller.remotePort);
    if (!machine.isOn || this.isHandshakeCut(caller, machine)) return this.stallDial(caller);
    const isLost = (): boolean => this.losesPacketTo(caller.process, machine);
    // The SYN may be lost, and so may its answer.
    if (isLost() || isLost()) return this.stallDial(caller);
    if (!callee) {
      const refusal = task(() => caller.fail('refused'));
      scheduler.schedule(refusal, this.arrivalAt(segment, machine));
      return this.segments.recycle(segment);
    }
    const accepted = (caller.peer = route
      ? new RoutedCallee(callee, caller, route)
      : new Callee(callee, caller));
    this.fitBuffers(caller);
    caller.noteDelivery(scheduler.nowNs);
    accepted.signal('answer', scheduler.nowNs);
    accepted.receive(segment);
  }

  /** Whether a SYN from this caller would be answered now, if only by a refusal. */
  canHandshake(caller: Endpoint): boolean {
    const machine = this.destinationOf(caller);
    return machine !== undefined && machine.isOn && !this.isHandshakeCut(caller, machine);
  }

  /** A handshake needs both directions. */
  private isHandshakeCut(caller: Endpoint, machine: Machine): boolean {
    const { cuts } = this;
    if (cuts.all.length === 0) return false;
    const callee = { name: this.calleeNameOf(caller, machine) ?? '', machine };
    return cuts.blocks(caller.process, callee) || cuts.blocks(callee, caller.process);
  }

  private fitBuffers(caller: Endpoint): void {
    const [from, to] = [caller.process.machine, caller.otherEnd.process.machine];
    const bytesPerSecond = Math.min(from.bytesPerSecond, to.bytesPerSecond);
    if (from === to || bytesPerSecond === Infinity) return;
    const unusedBytes = LARGEST_BUFFER_BYTES - bufferBytesFor(bytesPerSecond, this.roundTripNs(caller));
    caller.roomBytes -= unusedBytes;
    caller.otherEnd.roomBytes -= unusedBytes;
  }

  private open(caller: Endpoint): void {
    caller.state = 'open';
    for (const segment of this.endDial(caller)) this.transmit(segment);
    this.reviewKeepalive(caller);
  }

  private stallDial(caller: Endpoint): void {
    const dial = this.unansweredDials.get(caller) ?? new UnansweredDial(caller);
    this.unansweredDials.set(caller, dial);
    dial.backOff();
  }
}
