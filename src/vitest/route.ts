import { currentGuest } from './context.ts';
import type { RealmGuest } from './realm-guest.ts';

/** Built-in functions take all sorts, and a route passes on what it does not look at. */
// oxlint-disable-next-line typescript/no-explicit-any
export type Args = any[];

/** Puts a stand-in in the place of the owner's function. It keeps that function's properties, which `promisify` reads. */
export function intercept(
  owner: object,
  name: string,
  apply: (args: Args, real: (args: Args) => unknown, self: unknown) => unknown,
): void {
  const functions = owner as Record<string, (...args: Args) => unknown>;
  functions[name] = new Proxy(functions[name], {
    apply: (target, self, args) => apply(args, (given) => Reflect.apply(target, self, given), self),
  });
}

/** From now on a program that calls the function gets this instead. For all other code it stays as it was. */
export function route(
  owner: object,
  name: string,
  instead: (guest: RealmGuest, ...args: Args) => unknown,
): void {
  intercept(owner, name, (args, real) => {
    const guest = currentGuest();
    return guest ? instead(guest, ...args) : real(args);
  });
}
