import type { Bytes } from '../../sim/bytes.ts';
import { upToZero } from '../protocol/c-string.ts';
import { parseDouble } from '../protocol/doubles.ts';
import { LONGEST_EMBEDDED_STRING } from '../store/allocation.ts';
import type { Entry } from '../store/value.ts';
import { REDIS_7_STREAM_RULES, type StreamRules } from './streams/rules.ts';

/** Where versions differ inside the data commands that they share. */
export interface CommandRules extends StreamRules {
  /** Whether a score, a coordinate or a bound may be hexadecimal, and a bound may start with spaces. */
  readonly readsNumbersAsC: boolean;
  /** Undefined for what SORT cannot compare. */
  parseSortWeight(this: void, weight: Bytes): number | undefined;
  /** Whether SET with a time in the past deletes the key, where it could store one that has expired. */
  readonly setDeletesExpired: boolean;
  /** Whether a key that is given a time in the past counts as expired, and not as deleted. */
  readonly pastDeadlineExpires: boolean;
  /** The longest value that OBJECT ENCODING calls `embstr` under this key. */
  longestEmbedded(this: void, entry: Entry): number;
  /** Whether keys that hold the same number below 10,000 can point to one object. */
  readonly sharesIntegers: boolean;
  /** The options that make a scan list names alone, each with the command that takes it. */
  readonly scanOmissions: Readonly<Record<string, string>>;
  /** Whether SCAN refuses a TYPE that it does not know, and leaves expired keys of other types alone. */
  readonly scanChecksTypeFirst: boolean;
  /** Whether ZADD changes the encoding for a long member that its options then leave out. */
  readonly convertsForAnyLongMember: boolean;
  /** Whether merging a sparse HyperLogLog overlooks ranks after its last register. */
  readonly overlooksSketchTail: boolean;
  /** Whether a coordinate has only the digits that it needs, and not 17 decimals. */
  readonly shortensCoordinates: boolean;
  /** The error for a search around a member that is not there. */
  noSuchPlace(this: void, member: Bytes): string;
}

const SMALLEST_NORMAL_DOUBLE = 2 ** -1022;

export const REDIS_7_COMMAND_RULES: CommandRules = {
  ...REDIS_7_STREAM_RULES,
  readsNumbersAsC: true,
  // It takes what plain `strtod` takes: spaces in front, and the empty string.
  parseSortWeight(weight) {
    const text = upToZero(weight);
    const score = text === '' ? 0 : parseDouble(text.replace(/^[\t-\r ]+/, ''));
    return score && Math.abs(score) < SMALLEST_NORMAL_DOUBLE ? undefined : score;
  },
  setDeletesExpired: false,
  pastDeadlineExpires: false,
  longestEmbedded: () => LONGEST_EMBEDDED_STRING,
  sharesIntegers: true,
  scanOmissions: {},
  scanChecksTypeFirst: false,
  convertsForAnyLongMember: false,
  overlooksSketchTail: true,
  shortensCoordinates: false,
  noSuchPlace: () => 'ERR could not decode requested zset member',
};
