// It stands alone because the package's public types name it, and must not lead into the page's own modules.

/** Gives the way to start a worker, once whatever that needs has been fetched. */
export type FetchEngine = () => Promise<() => Worker>;
