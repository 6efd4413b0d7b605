/** What the sentinels call a shard's master, unless the scenario gives it a name. */
export function defaultMasterName(shardIndex: number): string {
  return shardIndex === 0 ? 'mymaster' : `mymaster${shardIndex + 1}`;
}

/** How many sentinels must agree that a master is down, unless the scenario says. */
export const USUAL_QUORUM = 2;

/** Redis waits 15 or 30 s for a silent node. A deployment that is built by hand waits less, so that a fault is soon noticed. */
export const SHORT_TIMEOUT_MS = 5000;

/** A change that no command can make to a running deployment. */
export type Rebuilding =
  /** Each of these members has always been on that host. */
  | { hosts: Record<string, string> }
  /** The server has always been a cluster of one or, with `keysOnly`, a new cluster starts from its keys. */
  | { cluster: 'replay' | 'keysOnly' };

/** Why a run was not rebuilt. It stays as it was. */
export type Obstacle =
  | { kind: 'commandFails'; command: string; error: string }
  | { kind: 'keyLost'; key: string }
  | { kind: 'fixedHost'; name: string }
  | { kind: 'hostIsNamed'; host: string }
  | { kind: 'notAlone' }
  | { kind: 'noRunningMaster' }
  | { kind: 'keysOnSeveral'; masters: string[] }
  | { kind: 'otherDatabase'; index: number };
