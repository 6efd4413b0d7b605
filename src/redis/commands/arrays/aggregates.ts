import type { Bytes } from '../../../sim/bytes.ts';
import { type BinaryFloat, DOUBLE, parseBinaryFloat, ZERO } from '../../protocol/binary-float.ts';
import {
  addLongDoubles,
  formatLongDouble,
  isLess,
  negated,
  parseLongDouble,
} from '../../protocol/long-doubles.ts';
import { type Int64, parseInt64, toInt64 } from '../../protocol/numbers.ts';
import { type Reply, ReplyError } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { Cost } from '../../server/cost.ts';
import { formOf } from '../../store/array-element.ts';
import { wrongArity } from '../errors.ts';
import { asArray, indexArgument } from './indexes.ts';

/** An 80-bit float. A whole number that a double holds exactly stays a number, as do infinities, NaN and -0. */
type Quantity = number | BinaryFloat;

type Runs = readonly (readonly Bytes[])[];

const UNKNOWN_OPERATION = new ReplyError('ERR unknown operation');
const MATCH_NEEDS_VALUE = new ReplyError('ERR MATCH requires a value argument');

const OPERATIONS: Record<string, (runs: Runs, args: Bytes[]) => Reply> = {
  SUM: (runs) => folded(runs, add),
  MIN: (runs) => folded(runs, (least, next) => (isBelow(next, least) ? next : least)),
  MAX: (runs) => folded(runs, (most, next) => (isBelow(most, next) ? next : most)),
  AND: (runs) => bitwise(runs, (a, b) => a & b),
  OR: (runs) => bitwise(runs, (a, b) => a | b),
  XOR: (runs) => bitwise(runs, (a, b) => a ^ b),
  MATCH: (runs, args) => runs.reduce((sum, run) => sum + run.filter((each) => each === args[5]).length, 0),
  USED: countIn,
};

export function arop(client: Client, args: Bytes[]): Reply {
  const [from, to] = [indexArgument(args[2]), indexArgument(args[3])];
  const name = args[4].toUpperCase();
  if (!Object.hasOwn(OPERATIONS, name)) throw UNKNOWN_OPERATION;
  if (name === 'MATCH' && args.length !== 6) throw MATCH_NEEDS_VALUE;
  if (name !== 'MATCH' && args.length !== 5) throw wrongArity('arop');
  const runs = asArray(client.db.read(args[1]))?.value.runsBetween(from, to) ?? [];
  client.work(countIn(runs) * Cost.element);
  return OPERATIONS[name](runs, args);
}

function countIn(runs: Runs): number {
  return runs.reduce((sum, { length }) => sum + length, 0);
}

/** Elements that are no numbers are passed over, and with none left the answer is null. */
function folded(runs: Runs, combine: (total: Quantity, next: Quantity) => Quantity): Reply {
  let total: Quantity | undefined;
  for (const run of runs)
    for (const element of run) {
      const next = quantityOf(element);
      if (next !== undefined) total = total === undefined ? next : combine(total, next);
    }
  return total === undefined ? null : formatLongDouble(total);
}

function bitwise(runs: Runs, combine: (a: bigint, b: bigint) => bigint): Reply {
  let total: bigint | undefined;
  for (const run of runs)
    for (const element of run) {
      const next = wholePartOf(quantityOf(element));
      if (next !== undefined) total = total === undefined ? BigInt(next) : combine(total, BigInt(next));
    }
  return total ?? null;
}

function quantityOf(element: Bytes): Quantity | undefined {
  const integer = parseInt64(element);
  if (typeof integer === 'number') return integer;
  if (!/^[-+.\di]/i.test(element)) return undefined;
  // Redis keeps a short decimal as a double, which is less exact than reading its text into 80 bits.
  const value = formOf(element) === 'float' ? parseBinaryFloat(element, DOUBLE) : parseLongDouble(element);
  const isNegative = element.startsWith('-');
  if (value === 'infinite') return isNegative ? -Infinity : Infinity;
  if (value?.mantissa === 0n) return isNegative ? -0 : 0;
  return value;
}

function exact(quantity: Quantity): BinaryFloat {
  return typeof quantity === 'number' ? { ...ZERO, mantissa: BigInt(quantity) } : quantity;
}

function isFinite(quantity: Quantity): boolean {
  return typeof quantity !== 'number' || Number.isFinite(quantity);
}

/** Beside an infinity, any finite quantity might as well be zero. */
function roughly(quantity: Quantity): number {
  return typeof quantity === 'number' ? quantity : 0;
}

function add(a: Quantity, b: Quantity): Quantity {
  if (typeof a === 'number' && typeof b === 'number' && Number.isSafeInteger(a + b)) return a + b;
  if (!isFinite(a) || !isFinite(b)) return roughly(a) + roughly(b);
  const [first, second] = [exact(a), exact(b)];
  return addLongDoubles(first, second) ?? (isLess(first, negated(second)) ? -Infinity : Infinity);
}

function isBelow(a: Quantity, b: Quantity): boolean {
  if ((typeof a === 'number' && typeof b === 'number') || !isFinite(a) || !isFinite(b))
    return roughly(a) < roughly(b);
  return isLess(exact(a), exact(b));
}

/** Undefined when that does not fit 64 bits. */
function wholePartOf(quantity: Quantity | undefined): Int64 | undefined {
  if (quantity === undefined || !isFinite(quantity)) return undefined;
  if (typeof quantity === 'number') return quantity;
  const { mantissa, exponent } = quantity;
  const whole = exponent >= 0 ? mantissa << BigInt(exponent) : mantissa / (1n << BigInt(-exponent));
  const isJustPastLargest =
    whole === 2n ** 63n - 1n && exponent < 0 && mantissa !== whole << BigInt(-exponent);
  return isJustPastLargest ? undefined : toInt64(whole);
}
