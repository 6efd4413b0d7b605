/** Why a deployment fails a drill. Scripts rely on these names, and the manual explains each. */
export const CAUSE_KINDS = [
  // A node does not run.
  'readOnlyConfig',
  'exitsAtStart',
  // One node cannot use another.
  'separateNetworks',
  'boundToLoopback',
  'protectedMode',
  'passwordMismatch',
  'commandRenamed',
  'commandDenied',
  'wrongAddress',
  'masterNamesDiffer',
  'sharedId',
  'versionMismatch',
  'notReplicating',
  'unreachable',
  // Too much is in one place.
  'oneMachine',
  'colocated',
  // No replica takes over.
  'noReplica',
  'noSentinel',
  'quorum',
  'majority',
  'priorityZero',
  'noFailoverSetting',
  'staleReplica',
  'tilt',
  'slowResolver',
  'demotedAtRestart',
  // A master refuses writes.
  'minReplicas',
  'unassignedSlots',
  'fullCoverage',
  'outOfMemory',
  'cannotSave',
  // Data is lost.
  'volatileData',
  'emptyRestart',
  'lostIdentity',
  'splitBrain',
  'unsyncedWrites',
  // It recovers too late.
  'slowDetection',
  'slowRetry',
  'slowRestart',
  // The servers are well, and the application is not.
  'programStopped',
  'clientStuck',
  'writesFail',
] as const;

export type CauseKind = (typeof CAUSE_KINDS)[number];

/**
 * The causes that the given files state outright. Any other may be the lack of a node or a setting which lies in
 * a part that the import did not understand.
 */
export const STATED_CAUSES: readonly CauseKind[] = [
  'readOnlyConfig',
  'commandRenamed',
  'priorityZero',
  'noFailoverSetting',
  'volatileData',
];
