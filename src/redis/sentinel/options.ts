import type { Bytes } from '../../sim/bytes.ts';

/** Settings of the sentinel itself, in the order that SENTINEL CONFIG GET lists them. */
export const SENTINEL_DEFAULTS = Object.freeze({
  'resolve-hostnames': false as boolean,
  'announce-hostnames': false as boolean,
  'announce-ip': '' as Bytes,
  'announce-port': 0 as number,
  'sentinel-user': '' as Bytes,
  'sentinel-pass': '' as Bytes,
  'deny-scripts-reconfig': true as boolean,
});

export type SentinelOptions = {
  -readonly [Name in keyof typeof SENTINEL_DEFAULTS]: (typeof SENTINEL_DEFAULTS)[Name];
};

/** The timers that only SENTINEL DEBUG changes, in milliseconds. */
export const DEFAULT_PERIODS = {
  'info-period': 10_000,
  'ping-period': 1000,
  'ask-period': 1000,
  'publish-period': 2000,
  'default-down-after': 30_000,
  'default-failover-timeout': 180_000,
  'tilt-trigger': 2000,
  'tilt-period': 30_000,
  'slave-reconf-timeout': 10_000,
  'min-link-reconnect-period': 15_000,
  'election-timeout': 10_000,
  'script-max-runtime': 60_000,
  'script-retry-delay': 30_000,
};

export type Periods = typeof DEFAULT_PERIODS;

/** Settings of one master, which hold for its replicas and peers too. */
export interface MasterOptions {
  'down-after-milliseconds': number;
  'failover-timeout': number;
  'parallel-syncs': number;
  'auth-pass': Bytes;
  'auth-user': Bytes;
  'master-reboot-down-after-period': number;
}

export function masterDefaults(periods: Periods): MasterOptions {
  return {
    'down-after-milliseconds': periods['default-down-after'],
    'failover-timeout': periods['default-failover-timeout'],
    'parallel-syncs': 1,
    'auth-pass': '',
    'auth-user': '',
    'master-reboot-down-after-period': 0,
  };
}

/** The simulated disk holds nothing that can run, so every script counts as missing. */
export const MISSING_SCRIPT = {
  'notification-script': 'Notification script seems non existing or non executable',
  'client-reconfig-script': 'Client reconfiguration script seems non existing or non executable',
};

export function parseYesNo(word: Bytes): boolean | undefined {
  return /^(yes|no)$/i.test(word) ? word.toLowerCase() === 'yes' : undefined;
}

export function formatOption(value: Bytes | number | boolean): Bytes {
  return typeof value === 'boolean' ? (value ? 'yes' : 'no') : String(value);
}

/** Sentinel reads numbers in files, hellos and INFO leniently: the leading digits, or zero. */
export function leadingInteger(text: Bytes): number {
  return parseInt(text, 10) || 0;
}
