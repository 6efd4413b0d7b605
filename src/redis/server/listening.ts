import { isLoopback, isWildcard } from '../../sim/addresses.ts';
import { ConfigError } from '../config/kinds.ts';
import type { Server } from './server.ts';

/** The client port, kept in step with `port` and `bind`. */
export class Listening {
  private openPort: number | undefined;

  constructor(private readonly server: Server) {
    const reopenOr = (problem: string) => (): void => {
      if (!this.open()) throw new ConfigError(problem);
    };
    server.config.onChange('port', reopenOr('Unable to listen on this port. Check server logs.'));
    server.config.onChange('bind', reopenOr('Failed to bind to specified addresses.'));
  }

  get isOpen(): boolean {
    return this.openPort !== undefined;
  }

  get isLoopbackOnly(): boolean {
    return this.server.config.values.bind.every(
      (address) => address === 'localhost' || isLoopback(address.replace(/^-/, '')),
    );
  }

  /** False when the port is taken, or an address is not its own. */
  open(): boolean {
    const { server } = this;
    const { port, bind } = server.config.values;
    if (this.openPort !== undefined) server.host.stopListening(this.openPort);
    this.openPort = undefined;
    if (port === 0 || bind.length === 0) return true;
    const { host } = server;
    const specific = bind.filter((address) => !isWildcard(address));
    const ips = specific.map((address) => host.resolve(address.replace(/^-/, '')) ?? address);
    // A dash marks an address that may be absent. The lab has no IPv6 addresses to check one against.
    const foreign = specific.find((address, index) => !/^-|:/.test(address) && !host.ownsIp(ips[index]));
    if (foreign !== undefined) return this.fail(foreign, 'Cannot assign requested address');
    const boundIps = specific.length < bind.length ? undefined : ips;
    if (!host.listen(port, (socket) => server.clients.accept(socket), boundIps))
      return this.fail(bind[0], 'Address already in use');
    this.openPort = port;
    return true;
  }

  private fail(address: string, reason: string): false {
    const { port } = this.server.config.values;
    this.server.warn(
      `Warning: Could not create server TCP listening socket ${address}:${port}: bind: ${reason}`,
    );
    return false;
  }
}
