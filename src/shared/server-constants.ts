/** A server that is busy for more than this share of its time is called saturated. */
export const SATURATED_SHARE = 0.95;
/** The candidates that Redis remembers from one eviction to the next. */
export const EVICTION_POOL_SIZE = 16;
