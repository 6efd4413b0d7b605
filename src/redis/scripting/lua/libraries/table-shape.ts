import { Type } from '../layout.ts';
import { LuaCost } from '../meter.ts';
import type { Stack } from '../stack.ts';

/** For the table at the top: how many keys it has and the highest, if all are positive integers. */
export function arrayShape(lua: Stack): { count: number; highest: number } | undefined {
  const shape = { count: 0, highest: 0 };
  let isArray = true;
  lua.forEachPair(() => {
    const key = lua.type(-2) === Type.number ? lua.number(-2) : 0;
    shape.count++;
    shape.highest = Math.max(shape.highest, key);
    return (isArray = Number.isInteger(key) && key >= 1);
  });
  lua.spend(shape.count * LuaCost.step);
  return isArray ? shape : undefined;
}
