import { badArgument, integerArgument } from '../arguments.ts';
import type { Fields } from '../stack.ts';

const HALF = 2 ** 24;
const MULTIPLIER_HIGH = 0x5de;
const MULTIPLIER_LOW = 0xece66d;
const INCREMENT = 11;
const HIGHEST = 2 ** 31 - 1;

/** POSIX's `lrand48`, which Redis gives scripts so that one seed means one sequence everywhere. */
export class Rand48 {
  // 48 bits, in halves whose products stay exact.
  private high = 0x1234ab;
  private low = 0xcd330e;

  seed(seed: number): void {
    this.high = seed >>> 8;
    this.low = ((seed & 0xff) << 16) | 0x330e;
  }

  fraction(): number {
    const low = this.low * MULTIPLIER_LOW + INCREMENT;
    this.high = (this.high * MULTIPLIER_LOW + this.low * MULTIPLIER_HIGH + Math.floor(low / HALF)) % HALF;
    this.low = low % HALF;
    return ((this.high * 2 ** 7 + (this.low >> 17)) % HIGHEST) / HIGHEST;
  }
}

export const RANDOM_FUNCTIONS: Fields = {
  random(lua) {
    const fraction = lua.state.host.random.fraction();
    const count = lua.size;
    if (count > 2) lua.fail('wrong number of arguments');
    if (count === 0) {
      lua.pushNumber(fraction);
      return 1;
    }
    const lowest = count === 2 ? integerArgument(lua, 1) | 0 : 1;
    const highest = integerArgument(lua, count) | 0;
    if (lowest > highest) badArgument(lua, count, 'interval is empty');
    lua.pushNumber(Math.floor(fraction * ((highest - lowest + 1) | 0)) + lowest);
    return 1;
  },
  randomseed(lua) {
    lua.state.host.random.seed(integerArgument(lua, 1) | 0);
    return 0;
  },
};
