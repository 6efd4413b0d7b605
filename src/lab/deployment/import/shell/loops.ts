import { isKnown } from '../variables.ts';
import { Jump } from './flow.ts';
import type { Status } from './program.ts';
import type { Shell } from './shell.ts';

/** A loop that has gone round so often is taken never to end. */
const MOST_ROUNDS = 1500;

export function eachOf(name: string, values: readonly string[], shell: Shell, body: () => Status): Status {
  const { flow } = shell;
  flow.until('break', shell, () => {
    for (const value of values) {
      shell.set(name, value);
      const round = (): Status => flow.until('continue', shell, body);
      // An unknown value may be any number of words.
      if (isKnown(value)) round();
      else flow.guess(shell, round);
    }
    return 0;
  });
  return 0;
}

/** A loop that waits for something unknown is taken to end, once its body has been walked as a guess. */
export function repeat(shell: Shell, goesOn: () => Status, body: () => Status, step?: () => void): Status {
  const { flow, place } = shell;
  const stateOf = (): string => JSON.stringify([...shell.variables, shell.args]);
  flow.until('break', shell, () => {
    for (let [rounds, state] = [0, '']; ; rounds++) {
      const status = goesOn();
      const round = (): Status => flow.until('continue', shell, body);
      if (status === undefined) return flow.guess(shell, round);
      if (status !== 0) return 0;
      const before = state;
      state = stateOf();
      shell.system.spend(state);
      if (rounds > MOST_ROUNDS || (rounds > 1 && state === before)) throw new Jump('stay', 0, place);
      round();
      if (flow.mayHaveJumped) return 0;
      step?.();
    }
  });
  return 0;
}
