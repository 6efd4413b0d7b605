const NBSP = '\u00a0';
const counts = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });

export function formatCount(count: number): string {
  return counts.format(count);
}

/** Two or three significant figures, in the unit that suits. */
export function formatDuration(ms: number): string {
  if (ms < 0) return `−${formatDuration(-ms)}`;
  if (ms < 9.95) return `${ms.toFixed(ms < 0.095 && ms > 0 ? 2 : 1)}${NBSP}ms`;
  if (ms < 999.5) return `${Math.round(ms)}${NBSP}ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)}${NBSP}s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)}${NBSP}min ${seconds % 60}${NBSP}s`;
  return `${Math.floor(seconds / 3600)}${NBSP}h ${Math.floor(seconds / 60) % 60}${NBSP}min`;
}

/** A point on the timeline. */
export function formatClock(ms: number, decimals = 3): string {
  return `${(ms / 1000).toFixed(decimals)}${NBSP}s`;
}

export function formatRate(perSecond: number): string {
  if (perSecond >= 999_500) return `${(perSecond / 1e6).toFixed(1)}M/s`;
  return perSecond >= 10_000 ? `${(perSecond / 1000).toFixed(0)}k/s` : `${formatCount(perSecond)}/s`;
}

export function formatShare(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function formatFineShare(share: number): string {
  return share === 1 ? '100%' : `${(share * 100).toFixed(1)}%`;
}

export function formatBytes(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  const amount = bytes / 1024 ** power;
  return `${amount.toFixed(power > 0 && amount < 10 ? 1 : 0)}${NBSP}${['B', 'kB', 'MB', 'GB'][power]}`;
}

export function formatSpeed(speed: number): string {
  const rounded = (value: number): string => formatCount(Number(value.toPrecision(2)));
  if (speed < 0.67) return `1/${rounded(1 / speed)}×`;
  return `${speed < 9.5 ? Number(speed.toFixed(1)) : rounded(speed)}×`;
}

/** An action as a scenario's step would spell it. */
export function formatStep(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(formatStep).join(', ')}]`;
  if (typeof value === 'string' && /^-?[\w.][\w./-]*$/.test(value)) return value;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const fields = Object.entries(value).filter(([name, each]) => name !== 'at' && each !== undefined);
  return `{ ${fields.map(([name, each]) => `${name}: ${formatStep(each)}`).join(', ')} }`;
}

/** Without its braces, where room is short. */
export function formatBareStep(action: object): string {
  return formatStep(action).slice(2, -2);
}
