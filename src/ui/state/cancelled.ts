/** The message of a call that the user has given up, which is no failure. An error from a worker keeps its message but not its class. */
export const CANCELLED = 'Cancelled';
