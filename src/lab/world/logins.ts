import { type Bytes, fromText } from '../../sim/bytes.ts';
import type { Topology } from '../scenario/schema.ts';

export interface Login {
  user: string | undefined;
  password: string;
}

/** What `topology.clients` says. The console logs in with no other, so that elsewhere people can try AUTH themselves. */
export function statedLoginOf({ clients = {} }: Topology, isForSentinel: boolean): Login | undefined {
  const [user, password] = isForSentinel
    ? [clients.sentinelUser, clients.sentinelPassword]
    : [clients.user, clients.password];
  return password === undefined ? undefined : { user, password };
}

/** What an application is set up with. Unless the topology says otherwise, it knows the servers' shared password. */
export function loginOf(topology: Topology, isForSentinel = false): Login | undefined {
  const password = isForSentinel ? undefined : topology.config?.requirepass;
  return (
    statedLoginOf(topology, isForSentinel) ??
    (password ? { user: undefined, password: String(password) } : undefined)
  );
}

/** The commands that open a connection. */
export function greetingOf(login: Login | undefined): Bytes[][] {
  return login ? [['AUTH', ...[login.user ?? [], login.password].flat().map(fromText)]] : [];
}

/** The options that make redis-cli log in. */
export function cliOptionsOf(login: Login | undefined): Bytes[] {
  if (!login) return [];
  const user = login.user === undefined ? [] : ['--user', login.user];
  return [...user, '-a', login.password, '--no-auth-warning'].map(fromText);
}
