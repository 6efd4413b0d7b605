import { isIpAddress, isLoopback, LOOPBACK } from '../../../sim/addresses.ts';

export function isLoopbackName(host: string): boolean {
  return host === 'localhost' || isLoopback(host.replace(/^-/, ''));
}

/** A machine, as far as the files tell of one. Its nodes share its addresses, its ports and its loopback. */
export class Site {
  /** IP addresses and names, without loopback. */
  readonly hosts: string[] = [];
  /** Some line reaches it at 127.0.0.1. */
  usesLoopback = false;
  /** Set when it is the machine that a Compose project runs on. */
  project: string | undefined;

  /** The one that it goes by. */
  get address(): string | undefined {
    return this.hosts.at(0) ?? (this.usesLoopback ? LOOPBACK : undefined);
  }

  /** A machine is taken to have one IP address and one name, unless the files state more. */
  mayAlsoBe(host: string): boolean {
    return this.hosts.includes(host) || !this.hosts.some((each) => isIpAddress(each) === isIpAddress(host));
  }
}
