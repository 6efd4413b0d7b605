import type { Source } from '../../scenario/imported.ts';

/** One line of one node's settings. */
export interface Line {
  directive: string;
  value: string;
  /** The master that a sentinel says it of. */
  master?: string;
  /** It begins with the word `sentinel`. */
  isSentinels: boolean;
  isFlag: boolean;
}

/** The variables of Bitnami's images, for the directives that remedies set. */
const VARIABLES: Record<string, string> = {
  appendonly: 'REDIS_AOF_ENABLED',
  requirepass: 'REDIS_PASSWORD',
  masterauth: 'REDIS_MASTER_PASSWORD',
  'auth-pass': 'REDIS_MASTER_PASSWORD',
  'down-after-milliseconds': 'REDIS_SENTINEL_DOWN_AFTER_MILLISECONDS',
  'failover-timeout': 'REDIS_SENTINEL_FAILOVER_TIMEOUT',
  'resolve-hostnames': 'REDIS_SENTINEL_RESOLVE_HOSTNAMES',
};

/** As the user would write it at that source: in a config file, on a command line, in a variable or to a running server. */
export function spellLine(line: Line, source: Source | undefined): string {
  const { directive, value, master, isSentinels } = line;
  if (source?.as === 'variable') return asVariable(line, source.spelling);
  const name = source?.spelling ?? `${isSentinels ? 'sentinel ' : ''}${directive}`;
  const words = [master ?? [], value].flat().join(' ');
  if (source?.as === 'flag') return `--${name} ${words}`;
  if (source?.as !== 'live' || directive === 'rename-command') return `${name} ${words}`;
  if (directive === 'monitor') return `SENTINEL SET ${master} quorum ${value.split(' ').at(-1)}`;
  if (master !== undefined) return `SENTINEL SET ${master} ${directive} ${value}`;
  return `${isSentinels ? 'SENTINEL ' : ''}CONFIG SET ${directive} ${value}`;
}

function asVariable({ directive, value }: Line, spelling: string | undefined): string {
  const [host, , quorum] = value.split(' ');
  if (directive === 'replicaof') return `REDIS_MASTER_HOST=${host}`;
  if (directive === 'monitor') return `REDIS_MASTER_HOST=${host} REDIS_SENTINEL_QUORUM=${quorum}`;
  const variable = spelling ?? VARIABLES[directive] ?? 'REDIS_EXTRA_FLAGS';
  return variable.endsWith('EXTRA_FLAGS') ? `${variable}=--${directive} ${value}` : `${variable}=${value}`;
}

/** An imported scenario holds stand-ins for passwords, users and commands' new names, which would mean nothing to the user. */
export function withoutStandIns({ directive, value }: Line, isNew: boolean): string {
  if (/^(requirepass|masterauth|(auth|sentinel)-pass)$/.test(directive))
    return isNew ? 'THE-RIGHT-PASSWORD' : '…';
  if (/^(master|auth-|sentinel-)user$/.test(directive) && value !== 'default')
    return isNew ? 'THE-RIGHT-USER' : '…';
  if (directive === 'rename-command') return value.replace(/ (?!""$|''$).*/, isNew ? ' ITS-NEW-NAME' : ' …');
  return directive === 'user' ? value.replace(/^user-\d+|(?<= [>#])\S+/g, '…') : value;
}
