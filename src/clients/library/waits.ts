import type { Host } from '../../sim/host.ts';
import { Signal } from '../../sim/signal.ts';
import type { Request } from './request.ts';

/** One client's requests to one server. */
export interface OpenRequests {
  readonly host: Host;
  /** Those that have a connection, and those that wait for one. */
  openRequests(): { sent: Request[]; unsent: Request[] };
}

/** For observers: how the requests of all a run's clients wait for their servers. Each attempt is one wait. */
export class Waits {
  /** The client on that host has chosen a server for it. */
  readonly began = new Signal<Request, Host>();
  /** It has been given a connection. Until then it waits in the client's pool. */
  readonly sent = new Signal<Request>();
  /** The server has answered, or the client has given up on it. */
  readonly ended = new Signal<Request>();
  /** The pools of all running clients. */
  readonly pools = new Set<OpenRequests>();
}
