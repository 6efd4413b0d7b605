import type { Machine } from './machine.ts';

export const LOOPBACK = '127.0.0.1';
const IP_ADDRESS = /^(\d{1,3}(\.\d{1,3}){3}|[\da-f]*:[\da-f:.]+)$/i;

export function isIpAddress(text: string): boolean {
  return IP_ADDRESS.test(text);
}

export function isLoopback(ip: string): boolean {
  return ip.startsWith('127.') || ip === '::1';
}

/** Name service and routing: which machine answers at an address. */
export class Addresses {
  private readonly ipByName = new Map<string, string>([['localhost', LOOPBACK]]);
  private readonly machineByIp = new Map<string, Machine>();
  private readonly machineByLoopbackPort = new Map<number, Machine>();

  add(machine: Machine): void {
    this.machineByIp.set(machine.ip, machine);
    this.alias(machine.name, machine);
  }

  alias(name: string, machine: Machine): void {
    // A host may be called after the address that it has in real life, which is another's here.
    if (!isIpAddress(name) && name !== 'localhost') this.ipByName.set(name, machine.ip);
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

  resolve(name: string): string | undefined {
    return this.machineByIp.has(name) || isIpAddress(name) ? name : this.ipByName.get(name);
  }

  route(from: Machine, ip: string, port: number): Machine | undefined {
    return isLoopback(ip) ? (this.machineByLoopbackPort.get(port) ?? from) : this.machineByIp.get(ip);
  }
}
