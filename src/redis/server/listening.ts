import { isLoopback } from '../../sim/addresses.ts';
import { ConfigError } from '../config/kinds.ts';
import type { Server } from './server.ts';

/**
 * The client port, kept in step with `port` and `bind`. A simulated machine has two addresses, so
 * `bind` only decides between loopback alone and both.
 */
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

  /** False when the port is taken. */
  open(): boolean {
    const { server } = this;
    const { port, bind } = server.config.values;
    if (this.openPort !== undefined) server.host.stopListening(this.openPort);
    this.openPort = undefined;
    if (port === 0 || bind.length === 0) return true;
    if (server.host.listen(port, (socket) => server.clients.accept(socket), this.isLoopbackOnly)) {
      this.openPort = port;
      return true;
    }
    server.warn(
      `Warning: Could not create server TCP listening socket ${bind[0]}:${port}: bind: Address already in use`,
    );
    return false;
  }
}
