import { Dns } from './dns.ts';
import type { Machine } from './machine.ts';
import type { Asker, Stacks } from './stacks.ts';

export const LOOPBACK = '127.0.0.1';
const PRIVATE_PREFIX = '172.17.';
const IP_ADDRESS = /^(\d{1,3}(\.\d{1,3}){3}|[\da-f]*:[\da-f:.]+)$/i;

export function isIpAddress(text: string): boolean {
  return IP_ADDRESS.test(text);
}

export function isLoopback(ip: string): boolean {
  return ip.startsWith('127.') || ip === '::1';
}

/** In a `bind` line, it stands for all of a machine's addresses. */
export function isWildcard(address: string): boolean {
  return /^-?(\*|0\.0\.0\.0|::\*?)$/.test(address);
}

/** As Docker gives them to containers. */
export function privateIp(index: number): string {
  return `${PRIVATE_PREFIX}${Math.floor(index / 250)}.${(index % 250) + 2}`;
}

/** It is behind NAT, so it means nothing on other machines. */
export function isPrivate(ip: string): boolean {
  return ip.startsWith(PRIVATE_PREFIX);
}

/** Two separate steps: a name resolves to an address, and an address leads to a machine. */
export class Addresses {
  readonly dns = new Dns();
  /** Only a world that has containers, or machines with addresses of their own choosing, has these. */
  stacks: Stacks | undefined;
  private readonly machineByIp = new Map<string, Machine>();
  private readonly machineByLoopbackPort = new Map<number, Machine>();

  constructor() {
    this.dns.register('localhost', LOOPBACK);
  }

  /** A machine's own name resolves to it, unless a program elsewhere already has that name. */
  add(machine: Machine): void {
    this.machineByIp.set(machine.ip, machine);
    if (this.dns.ownIpOf(machine.name) === undefined) this.pointName(machine.name, machine.ip);
  }

  /** Gives the machine a further address, for one of its programs. */
  assign(ip: string, machine: Machine): void {
    this.machineByIp.set(ip, machine);
  }

  /** Whatever is sent there from now on is lost without an answer. */
  release(ip: string): void {
    this.machineByIp.delete(ip);
  }

  isAssigned(ip: string): boolean {
    return this.machineByIp.has(ip) || isLoopback(ip);
  }

  readdress(machine: Machine, ip: string): void {
    if (this.dns.ownIpOf(machine.name) === machine.ip) this.pointName(machine.name, ip);
    this.release(machine.ip);
    this.assign((machine.ip = ip), machine);
  }

  pointName(name: string, ip: string): void {
    // An imported host may be named after its real address, which can belong to another machine here.
    if (!isIpAddress(name) && name !== 'localhost') this.dns.register(name, ip);
  }

  /** Lets machines share the loopback address and differ by port, as they do when served. */
  forwardLoopbackPort(port: number, machine: Machine): void {
    this.machineByLoopbackPort.set(port, machine);
  }

  /** A machine that shares the loopback address has only the ports that were forwarded to it. */
  mayListen(machine: Machine, port: number): boolean {
    const owners = this.machineByLoopbackPort;
    return owners.get(port) === machine || ![...owners.values()].includes(machine);
  }

  /** Without an asker, it also finds the names of containers that are stopped. */
  resolve(name: string, from?: Asker): string | undefined {
    if (this.stacks && !isIpAddress(name) && this.stacks.cover(name, from))
      return this.stacks.resolve(name, from);
    return this.machineByIp.has(name)
      ? name
      : (this.dns.resolve(name) ?? (isIpAddress(name) ? name : undefined));
  }

  lookUpNs(name: string, from: Asker): number {
    const missNs = this.stacks?.missDelayNs ?? 0;
    return this.dns.delayNsOf(name) || (missNs > 0 && this.resolve(name, from) === undefined ? missNs : 0);
  }

  /** The machine that everyone reaches there, whichever machine they dial from. */
  machineAt(ip: string, port: number): Machine | undefined {
    return isLoopback(ip) ? this.machineByLoopbackPort.get(port) : this.machineByIp.get(ip);
  }

  route(from: Machine, ip: string, port: number): Machine | undefined {
    const machine = this.machineAt(ip, port) ?? (isLoopback(ip) ? from : undefined);
    return machine === from || from.seesBehindNat || !isPrivate(ip) ? machine : undefined;
  }
}
