import {
  type FaultKind,
  type LimitKind,
  type OutputLevel,
  PROGRAM_LIMITS,
  type ProgramFault,
} from '../shared/programs.ts';
import { type Bytes, fromText } from '../sim/bytes.ts';
import type { Host, Socket, SocketHandler, Timer } from '../sim/host.ts';
import { LARGEST_BUFFER_BYTES } from '../sim/tcp-timing.ts';
import { MICROSECOND, msToNs, nsToMs, SECOND } from '../sim/time.ts';
import { LIMIT_MESSAGES, logLineOf } from './faults.ts';
import type { CallEvent } from './observe/reporter.ts';
import type { GuestEvent, Syscalls } from './syscalls.ts';
import { LONGEST_DELAY_MS } from './syscalls.ts';

/** Whatever runs the user's code. */
export interface Guest {
  /** Handles one event, with all the promises and ticks that follow from it. */
  takeTurn(event: GuestEvent, id: number, data: string): void;
  /** The line of the user's code that is making the present call, or 0. */
  currentLine?(): number;
}

/** Hears what one process of a program does. It only listens. */
export interface ProgramListener {
  printed(level: OutputLevel, text: string, line: number | undefined): void;
  failed(fault: ProgramFault): void;
  /** The lines of the user's code that are at an `await`, the innermost first. */
  waiting(lines: readonly number[]): void;
  observed(event: CallEvent, id: number, text: string): void;
  sending(socket: Socket, bytes: Bytes, callIds: string): void;
}

/** Every turn takes time, or a loop on `setImmediate` would stop the clock. */
const TURN_NS = 20 * MICROSECOND;
/** Node's own settings, for the probes that follow the first. */
const KEEPALIVE = { intervalNs: SECOND, probeCount: 10 };
const MEGABYTE = 2 ** 20;
const BYTES_BETWEEN_AUDITS = 16 * MEGABYTE;

/** One process of a user's program, as the simulation sees it. It trusts nothing that the guest passes. */
export class Kernel implements Syscalls {
  hasEnded = false;
  private readonly startedNs: number;
  private readonly timers = new Map<number, Timer>();
  private readonly sockets = new Map<number, Socket>();
  private unauditedBytes = 0;
  private linesLeft: number = PROGRAM_LIMITS.lines;
  private lastPrintedNs: number;

  private readonly handler: SocketHandler = {
    onOpen: ({ tag, remoteIp }) => this.turn('open', tag, remoteIp),
    onData: (bytes, { tag }) => this.turn('data', tag, bytes),
    onDrain: ({ tag }) => this.turn('drain', tag),
    onClose: (reason, { tag }) => {
      this.sockets.delete(tag);
      this.turn('close', tag, reason);
    },
  };

  constructor(
    private readonly host: Host,
    private readonly listener: ProgramListener,
    private readonly guest: Guest,
  ) {
    this.startedNs = this.lastPrintedNs = host.nowNs();
    host.onTerminate(() => this.turn('terminate'));
    host.onEnded(() => {
      this.hasEnded = true;
      for (const timer of this.timers.values()) timer.stop();
      this.timers.clear();
      this.sockets.clear();
    });
  }

  /** Only from within a turn of the process. */
  turn(event: GuestEvent, id = 0, data = ''): void {
    if (this.hasEnded) return;
    this.host.work(TURN_NS);
    this.guest.takeTurn(event, id, data);
  }

  /** Stops the program for going past a limit. */
  exceed(kind: LimitKind, line = this.guest.currentLine?.() ?? 0): void {
    this.fail(kind, LIMIT_MESSAGES[kind], line);
  }

  uptimeMs(): number {
    return nsToMs(this.host.nowNs() - this.startedNs);
  }

  wallMs(): number {
    return this.host.wallMs();
  }

  setTimer(id: number, delayMs: number): void {
    const timer = this.timers.get(id) ?? this.addTimer(id, 'timer', '');
    timer?.start(delayMs > 0 ? msToNs(Math.min(delayMs, LONGEST_DELAY_MS)) : 0);
  }

  clearTimer(id: number): void {
    this.timers.get(id)?.stop();
    this.timers.delete(id);
  }

  lookUp(id: number, name: string): void {
    const { ip = '', delayNs } = this.host.resolveInBackground(name);
    this.addTimer(id, 'resolved', ip)?.start(delayNs);
  }

  connect(id: number, address: string, port: number): void {
    if (this.hasEnded) return;
    if (this.sockets.size >= PROGRAM_LIMITS.sockets) return this.exceed('sockets');
    this.close(id);
    const socket = this.host.connect(address, port, 'client', this.handler);
    socket.tag = id;
    this.sockets.set(id, socket);
  }

  send(id: number, bytes: Bytes, callIds: string): number {
    const socket = this.sockets.get(id);
    if (!socket || bytes === '') return 1;
    this.host.addToDigest(bytes);
    this.listener.sending(socket, bytes, callIds);
    socket.send(bytes);
    if ((this.unauditedBytes += bytes.length) > BYTES_BETWEEN_AUDITS) this.auditUnread();
    return Number(socket.roomBytes > 0);
  }

  endSending(id: number): void {
    this.sockets.get(id)?.endSending();
  }

  keepAlive(id: number, idleMs: number): void {
    const idleNs = Math.floor(Math.min(idleMs, LONGEST_DELAY_MS) / 1000) * SECOND;
    this.sockets.get(id)?.setKeepalive(idleNs > 0 ? { ...KEEPALIVE, idleNs } : undefined);
  }

  pauseReading(id: number): void {
    this.sockets.get(id)?.pauseReading();
  }

  resumeReading(id: number): void {
    this.sockets.get(id)?.resumeReading();
  }

  close(id: number): void {
    this.sockets.get(id)?.close();
    this.sockets.delete(id);
  }

  print(level: OutputLevel, text: string, line: number): void {
    if (this.hasEnded) return;
    const nowNs = this.host.nowNs();
    const earned = ((nowNs - this.lastPrintedNs) / SECOND) * PROGRAM_LIMITS.linesPerSecond;
    this.linesLeft = Math.min(PROGRAM_LIMITS.lines, this.linesLeft + earned) - 1;
    this.lastPrintedNs = nowNs;
    if (this.linesLeft < 0) return this.exceed('output', line);
    const shown = shortened(text);
    this.host.addToDigest(shown);
    this.listener.printed(level, shown, line || undefined);
  }

  observe(event: CallEvent, id: number, text: string): void {
    if (!this.hasEnded) this.listener.observed(event, id, text);
  }

  fail(kind: FaultKind, message: string, line: number): void {
    if (this.hasEnded) return;
    const fault = { kind, message: shortened(message), ...(line > 0 && { line }) };
    this.host.log(fromText(logLineOf(fault)), 'warning');
    this.listener.failed(fault);
    this.exit(1);
  }

  exit(status: number): void {
    this.host.exit(status & 0xff);
  }

  private addTimer(id: number, event: GuestEvent, data: string): Timer | undefined {
    if (this.timers.size >= PROGRAM_LIMITS.timers) this.exceed('timers');
    if (this.hasEnded) return undefined;
    const timer = this.host.timer(() => {
      this.timers.delete(id);
      this.turn(event, id, data);
    });
    this.timers.set(id, timer);
    return timer;
  }

  private auditUnread(): void {
    this.unauditedBytes = 0;
    let unreadBytes = 0;
    for (const socket of this.sockets.values())
      if (socket.roomBytes <= 0) unreadBytes += LARGEST_BUFFER_BYTES - socket.roomBytes;
    if (unreadBytes > PROGRAM_LIMITS.unreadMb * MEGABYTE) this.exceed('sending');
  }
}

function shortened(text: string): string {
  const { lineCharacters } = PROGRAM_LIMITS;
  // Joining copies the start, where a slice would keep the whole text in memory.
  return text.length > lineCharacters ? [text.slice(0, lineCharacters), '…'].join('') : text;
}
