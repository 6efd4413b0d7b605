/** A round of votes takes milliseconds, so one that has gone on for this long is late. */
export const VOTING_MS = 500;
/** A diagnosis says why a replica is unfit for at most this many, to stay readable. */
export const MOST_REPLICAS_NAMED = 3;
