import { Buffer } from 'buffer';
import { Duplex } from 'stream';
import type { Bytes } from '../../sim/bytes.ts';
import { takeEncoded } from '../observe/reporter.ts';
import type { GuestEvent } from '../syscalls.ts';
import type { Handle, Handles } from './handles.ts';
import { closeError, systemError, aborted } from './system-errors.ts';
import { delayOf, GuestTimer } from './timers.ts';

interface ConnectOptions {
  host?: string;
  port?: number | string;
  path?: string;
  keepAlive?: boolean;
  keepAliveInitialDelay?: number;
  timeout?: number;
  signal?: AbortSignal;
}

type Done = (error?: Error | null) => void;

const NOT_ASCII = /[^\0-\x7f]/;
/** Linux's `tcp_keepalive_time`, which holds when a program names no delay. */
const USUAL_KEEPALIVE_MS = 7_200_000;

function bytesOf(chunk: string | Buffer, encoding: BufferEncoding): Bytes {
  if (typeof chunk !== 'string') return chunk.toString('latin1');
  return encoding === 'utf8' && !NOT_ASCII.test(chunk)
    ? chunk
    : Buffer.from(chunk, encoding).toString('latin1');
}

/** Node's `net.Socket`, over a simulated connection. */
export class GuestSocket extends Duplex implements Handle {
  readonly id: number;
  connecting = false;
  remoteAddress: string | undefined;
  remotePort: number | undefined;
  remoteFamily: string | undefined;
  bytesRead = 0;
  bytesWritten = 0;
  timeout: number | undefined;
  readonly #handles: Handles;
  #target = { host: 'localhost', port: 0 };
  #keepAliveMs = 0;
  #isReferenced = true;
  #isReading = true;
  #idleTimer: GuestTimer | undefined;
  #afterDrain: Done | undefined;
  #callIds = '';

  constructor(handles: Handles) {
    super({ allowHalfOpen: false, autoDestroy: true, decodeStrings: false, emitClose: false });
    this.#handles = handles;
    this.id = handles.newId();
  }

  get pending(): boolean {
    return this.remoteAddress === undefined;
  }

  get readyState(): string {
    if (this.connecting) return 'opening';
    return this.destroyed ? 'closed' : this.writable ? 'open' : 'readOnly';
  }

  /** Takes options or a port and a host, and then perhaps a listener. */
  connect(...args: unknown[]): this {
    const [first, second] = args;
    const options: ConnectOptions =
      typeof first === 'object' && first !== null
        ? first
        : { port: first as number, host: typeof second === 'string' ? second : undefined };
    const listener = args.at(-1);
    if (typeof listener === 'function') this.once('connect', listener as () => void);
    this.connecting = true;
    if (options.path) return this.#failSoon(systemError('connect', 'ENOENT', options.path));
    const port = Number(options.port);
    if (!Number.isInteger(port) || port < 0 || port > 65535)
      throw new RangeError(`A port is a whole number from 0 to 65535, not ${options.port}`);
    this.#target = { host: options.host || 'localhost', port };
    this.#handles.add(this, this.#isReferenced);
    this.#handles.sys.connect(this.id, this.#target.host, port);
    if (options.keepAlive) this.setKeepAlive(true, options.keepAliveInitialDelay);
    if (options.timeout) this.setTimeout(options.timeout);
    if (options.signal) this.#obey(options.signal);
    return this;
  }

  onEvent(event: GuestEvent, data: string): void {
    this.#idleTimer?.refresh();
    if (event === 'data') this.#receive(data);
    else if (event === 'open') this.#open(data);
    else if (event === 'drain') this.#drain();
    else if (data === 'closed') this.#receiveEnd();
    else this.destroy(closeError(data, this.connecting, this.#target));
  }

  setTimeout(ms: number, listener?: () => void): this {
    this.timeout = ms;
    this.#idleTimer?.close();
    this.#idleTimer = undefined;
    if (this.destroyed) return this;
    if (ms > 0)
      this.#idleTimer = new GuestTimer(this.#handles, () => this.emit('timeout'), delayOf(ms)).unref();
    if (listener && ms > 0) this.once('timeout', listener);
    else if (listener) this.removeListener('timeout', listener);
    return this;
  }

  setKeepAlive(isOn = false, idleMs = 0): this {
    this.#keepAliveMs = !isOn ? 0 : idleMs >= 1000 ? idleMs : this.#keepAliveMs || USUAL_KEEPALIVE_MS;
    this.#handles.sys.keepAlive(this.id, this.#keepAliveMs);
    return this;
  }

  /** The simulated network never holds small writes back. */
  setNoDelay(): this {
    return this;
  }

  ref(): this {
    this.#handles.setReferenced(this, (this.#isReferenced = true));
    return this;
  }

  unref(): this {
    this.#handles.setReferenced(this, (this.#isReferenced = false));
    return this;
  }

  /** The stream may hold the bytes back, so this is the moment at which they can be told from another socket's. */
  override write(chunk: unknown, encoding?: unknown, done?: Done): boolean {
    this.#callIds += takeEncoded();
    return super.write(chunk, encoding as BufferEncoding, done);
  }

  override _read(): void {
    if (!this.#isReading) this.#handles.sys.resumeReading(this.id);
    this.#isReading = true;
  }

  override _write(chunk: string | Buffer, encoding: BufferEncoding, done: Done): void {
    this.#send(bytesOf(chunk, encoding), done);
  }

  override _writev(chunks: { chunk: string | Buffer; encoding: BufferEncoding }[], done: Done): void {
    this.#send(chunks.map(({ chunk, encoding }) => bytesOf(chunk, encoding)).join(''), done);
  }

  override _final(done: Done): void {
    if (this.connecting) return void this.once('connect', () => this._final(done));
    this.#handles.sys.endSending(this.id);
    done();
  }

  override _destroy(error: Error | null, done: Done): void {
    // Node's streams do this themselves, but the sandbox's older ones do not.
    Object.assign(this, { connecting: false, readable: false, writable: false });
    this.#idleTimer?.close();
    if (this.#handles.remove(this)) this.#handles.sys.close(this.id);
    done(error);
    new GuestTimer(this.#handles, () => this.emit('close', Boolean(error)), 0);
  }

  #send(bytes: Bytes, done: Done): void {
    this.#idleTimer?.refresh();
    this.bytesWritten += bytes.length;
    const callIds = this.#callIds;
    this.#callIds = '';
    if (this.#handles.sys.send(this.id, bytes, callIds) === 0) this.#afterDrain = done;
    else done();
  }

  #drain(): void {
    const done = this.#afterDrain;
    this.#afterDrain = undefined;
    done?.();
  }

  #open(ip: string): void {
    this.connecting = false;
    this.remoteAddress = ip;
    this.remotePort = this.#target.port;
    this.remoteFamily = 'IPv4';
    if (this.#keepAliveMs > 0) this.#handles.sys.keepAlive(this.id, this.#keepAliveMs);
    this.emit('connect');
    this.emit('ready');
  }

  #receive(bytes: Bytes): void {
    this.bytesRead += bytes.length;
    if (this.push(Buffer.from(bytes, 'latin1'))) return;
    this.#isReading = false;
    this.#handles.sys.pauseReading(this.id);
  }

  #receiveEnd(): void {
    this.#handles.remove(this);
    this.#drain();
    this.push(null);
    // Without a read, a stream that nobody listens to would never end.
    this.read(0);
  }

  #obey(signal: AbortSignal): void {
    if (signal.aborted) return void this.#failSoon(aborted(signal));
    const abort = (): void => void this.destroy(aborted(signal));
    signal.addEventListener('abort', abort);
    this.once('close', () => signal.removeEventListener('abort', abort));
  }

  #failSoon(error: Error): this {
    new GuestTimer(this.#handles, () => this.destroy(error), 0);
    return this;
  }
}
