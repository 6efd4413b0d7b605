import type { Host } from '../../sim/host.ts';
import { Signal } from '../../sim/signal.ts';
import type { Request } from './request.ts';

/** For observers: how the requests of all a run's clients wait for their servers. Each attempt is one wait. */
export class Waits {
  /** The client on that host has chosen a server for it. */
  readonly began = new Signal<Request, Host>();
  /** It has been given a connection. Until then it waits in the client's pool. */
  readonly sent = new Signal<Request>();
  /** The server has answered, or the client has given up on it. */
  readonly ended = new Signal<Request>();
  private count = 0;

  begin(request: Request, host: Host): void {
    request.ticket = this.count++;
    this.began.emit(request, host);
  }
}
