const CODES: Record<string, string> = { refused: 'ECONNREFUSED', reset: 'ECONNRESET', timeout: 'ETIMEDOUT' };

/** An error worded as Node words it, as clients decide by `code` and `syscall` whether to try again. */
export function systemError(syscall: string, code: string, subject?: string): Error {
  return Object.assign(new Error([syscall, code, subject].filter(Boolean).join(' ')), { code, syscall });
}

export function notFound(hostname: string): Error {
  return Object.assign(systemError('getaddrinfo', 'ENOTFOUND', hostname), { hostname });
}

export function closeError(
  reason: string,
  wasConnecting: boolean,
  to: { host: string; port: number },
): Error {
  if (reason === 'unresolved') return notFound(to.host);
  if (!wasConnecting) return systemError('read', CODES[reason]);
  const error = systemError('connect', CODES[reason], `${to.host}:${to.port}`);
  return Object.assign(error, { address: to.host, port: to.port });
}

export function aborted({ reason: cause }: AbortSignal): Error {
  return Object.assign(new Error('The operation was aborted'), {
    name: 'AbortError',
    code: 'ABORT_ERR',
    cause,
  });
}
