import './dispose-symbol.ts';
import { readSandboxFiles } from '#sandbox-files';
import {
  Intrinsics,
  JSException,
  type JSValueHandle,
  QuickJS,
  type QuickJSOptions,
  type Snapshot,
} from 'quickjs-wasi';
import { PROGRAM_LIMITS } from '../../shared/programs.ts';
import { fromArray, toArray } from '../../sim/bytes.ts';
import { SIGNATURES as KERNEL_SIGNATURES } from '../syscalls.ts';
import { COST_NS } from './budget.ts';
import type { MachineOwner, Plain } from './machine-owner.ts';
import { FUEL, metered } from './metering.ts';
import { type GuestEntry, lineIn, type SandboxCalls } from './protocol.ts';

export interface SandboxFiles {
  wasm: Uint8Array;
  guestScript: string;
}

/** An error that no code inside could catch. */
export interface Abort {
  kind: 'memory' | 'interrupted' | 'thrown';
  message: string;
  line: number;
}

/** Whatever the guest passes is made into these types. */
const SIGNATURES: Record<keyof SandboxCalls, string> = {
  ...KERNEL_SIGNATURES,
  uptimeMs: '',
  wallMs: '',
  waiting: 's',
  askHost: 'nssn',
  returned: 'ns',
};
const CALL_NAMES = Object.keys(SIGNATURES) as (keyof SandboxCalls)[];

const [encoder, decoder] = [new TextEncoder(), new TextDecoder('utf-8', { ignoreBOM: true })];
/** The counter traps only this far past the budget, so that a poll usually comes first and can name the line. */
const SPARE_FUEL = 100_000_000;

/** What browsers throw when WebAssembly runs out of stack, or traps. */
const ENGINE_ERRORS = ['RangeError', 'InternalError', 'RuntimeError'];

let loading: Promise<{ wasm: WebAssembly.Module; snapshot: Snapshot }> | undefined;

/** The clock and the random bytes are all that QuickJS would take from the real world. */
function sealed(wasm: WebAssembly.Module, wallMs: () => number): QuickJSOptions {
  return {
    wasm,
    timezoneOffset: 0,
    wasi: (memory) => ({
      clock_time_get(_clock: number, _precision: bigint, address: number): number {
        new DataView(memory.buffer).setBigUint64(address, BigInt(wallMs()) * 1_000_000n, true);
        return 0;
      },
      random_get: () => 0,
    }),
  };
}

/** Loads ioredis once. Each process then starts from a copy of that memory. */
async function load(): Promise<{ wasm: WebAssembly.Module; snapshot: Snapshot }> {
  const files = await readSandboxFiles();
  const wasm = await WebAssembly.compile(metered(files.wasm));
  const intrinsics = Intrinsics.ALL & ~Intrinsics.PERFORMANCE;
  const vm = await QuickJS.create({ ...sealed(wasm, () => 0), intrinsics });
  const calls = vm.newObject();
  for (const name of [...CALL_NAMES, 'encode', 'decode'])
    calls.setProp(
      name,
      vm.newFunction(name, () => vm.undefined),
    );
  vm.global.setProp('sandboxCalls', calls);
  vm.evalCode(files.guestScript, 'library').dispose();
  const snapshot = vm.snapshot();
  vm.dispose();
  return { wasm, snapshot };
}

/** One instance of QuickJS, with a memory of its own. This is the only file that knows the library. */
export class Machine {
  private readonly entries = new Map<keyof GuestEntry, JSValueHandle>();
  private readonly entry: JSValueHandle;
  private readonly fuel: WebAssembly.Global;
  private fuelGiven: number;

  private constructor(
    private readonly vm: QuickJS,
    private readonly owner: MachineOwner,
    /** Promises that were rejected with no handler, and their reasons. */
    private readonly rejections: Map<number, JSValueHandle[]>,
  ) {
    this.fuel = (vm._getExports() as unknown as Record<string, WebAssembly.Global>)[FUEL];
    this.fuelGiven = this.fuel.value as number;
    for (const name of CALL_NAMES) {
      const isNumber = Array.from(SIGNATURES[name], (type) => type === 'n');
      this.offer(name, (...args) => {
        const plain = isNumber.map((is, index) => (is ? args[index].toNumber() : args[index].toString()));
        const result = owner.syscall(name, plain);
        return result === undefined ? vm.undefined : this.handleOf(result);
      });
    }
    this.offer('encode', (handle, isUtf8) => {
      const text = handle.toString();
      owner.budget.spendOnCall(text.length);
      return vm.newUint8Array(isUtf8.toBoolean() ? encoder.encode(text) : toArray(text));
    });
    this.offer('decode', (handle, isUtf8) => {
      const bytes = handle.toUint8Array();
      owner.budget.spendOnCall(bytes.length);
      return vm.newString(isUtf8.toBoolean() ? decoder.decode(bytes) : fromArray(bytes));
    });
    this.entry = vm.global.getProp('guestEntry');
  }

  static async create(owner: MachineOwner): Promise<Machine> {
    loading ??= load();
    loading.catch(() => (loading = undefined));
    const { wasm, snapshot } = await loading;
    const rejections = new Map<number, JSValueHandle[]>();
    // oxlint-disable-next-line prefer-const -- The handlers below are made before it is.
    let machine: Machine | undefined;
    const vm = await QuickJS.restore(snapshot, {
      ...sealed(wasm, () => owner.wallMs()),
      memoryLimit: PROGRAM_LIMITS.memoryMb * 2 ** 20,
      interruptHandler: () => machine?.poll() ?? false,
      onUnhandledRejection(promise, reason, isHandled) {
        // Holding the promise keeps its address from being given to another.
        if (!isHandled) return void rejections.set(promise.identity, [promise.dup(), reason.dup()]);
        for (const handle of rejections.get(promise.identity) ?? []) handle.dispose();
        rejections.delete(promise.identity);
      },
    });
    machine = new Machine(vm, owner, rejections);
    return machine;
  }

  get hasUnhandledRejection(): boolean {
    return this.rejections.size > 0;
  }

  /** Charges the budget for the work of built-in functions so far, and allows them what is left of it. */
  refuel(): void {
    const { budget } = this.owner;
    budget.spend((this.fuelGiven - (this.fuel.value as number)) * COST_NS.fuel);
    this.fuel.value = this.fuelGiven = Math.floor(budget.leftNs / COST_NS.fuel) + SPARE_FUEL;
  }

  /** Calls one of the functions of `GuestEntry`, and reads its result. */
  call<T>(name: keyof GuestEntry, args: (Plain | boolean)[], read?: (result: JSValueHandle) => T): T {
    const handles = args.map((arg) => this.handleOf(arg));
    const result = this.vm.callFunction(this.entryNamed(name), this.vm.undefined, ...handles);
    const value = read?.(result);
    for (const handle of handles) handle.dispose();
    result.dispose();
    return value as T;
  }

  /** Evaluates the script that `prepare` returned, and hands the result to `start`. */
  start(script: string, fileName: string): void {
    const main = this.vm.evalCode(script, fileName);
    this.vm.callFunction(this.entryNamed('start'), this.vm.undefined, main).dispose();
  }

  /** Returns how many it ran. */
  runJobs(most: number): number {
    return this.vm.executePendingJobs(most);
  }

  reportRejection(): void {
    const [[identity, [promise, reason]]] = this.rejections;
    this.rejections.delete(identity);
    const result = this.vm.callFunction(this.entryNamed('rejected'), this.vm.undefined, reason);
    for (const handle of [result, promise, reason]) handle.dispose();
  }

  /** What an exception out of one of the calls above means. Anything that is not the guest's doing is thrown on. */
  explain(error: unknown): Abort {
    const { name, message, stack } = error as Error;
    if (this.fuel.value < 0) return { kind: 'interrupted', message, line: 0 };
    if (/out of memory|wasm_malloc failed/.test(message))
      return { kind: 'memory', message, line: lineIn(stack) };
    if (!(error instanceof JSException || ENGINE_ERRORS.includes(name))) throw error;
    const kind = message === 'interrupted' ? 'interrupted' : 'thrown';
    return { kind, message: `${name}: ${message}`, line: lineIn(stack) };
  }

  dispose(): void {
    this.vm.dispose();
  }

  /** Returns true to stop the code that is running. */
  poll(): boolean {
    const { owner } = this;
    owner.budget.spend(COST_NS.poll);
    this.refuel();
    return owner.isOver;
  }

  private offer(name: string, answer: (...args: JSValueHandle[]) => JSValueHandle): void {
    let lastResult: JSValueHandle | undefined;
    this.vm.registerHostCallback(name, (...args) => {
      // The library copies a result after this returns, so each is freed only when the next is made.
      lastResult?.dispose();
      return (lastResult = answer(...args));
    });
  }

  private entryNamed(name: keyof GuestEntry): JSValueHandle {
    let entry = this.entries.get(name);
    if (!entry) this.entries.set(name, (entry = this.entry.getProp(name)));
    return entry;
  }

  private handleOf(value: Plain | boolean): JSValueHandle {
    if (typeof value === 'boolean') return value ? this.vm.true : this.vm.false;
    return typeof value === 'number' ? this.vm.newNumber(value) : this.vm.newString(value);
  }
}
