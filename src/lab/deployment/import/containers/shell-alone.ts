import { NotFollowed } from '../shell/program.ts';
import { Shell } from '../shell/shell.ts';
import type { System } from '../shell/system.ts';
import type { Variables } from '../variables.ts';
import type { Budget } from './budget.ts';
import type { ContainerFiles } from './file-system.ts';

interface Particulars extends Partial<System> {
  folder: string;
  user?: string;
  variables?: Variables;
}

/** A shell that is on no network and starts no Redis, as in a build or on the user's own machine. */
export function shellAlone(files: ContainerFiles, budget: Budget, particulars: Particulars): Shell {
  const { folder, user = 'root', variables = new Map(), ...own } = particulars;
  const system: System = {
    files,
    hostname: budget.unknownOutput(),
    addresses: [],
    dialect: 'bash',
    resolve: () => undefined,
    programAt: () => undefined,
    hasProgram: () => undefined,
    otherProgram: () => {
      throw new NotFollowed();
    },
    doubt: () => {},
    valueOfUnset: () => '',
    unknownOutput: () => budget.unknownOutput(),
    spend: (text) => budget.spend(text),
    ...own,
  };
  return new Shell(system, variables, folder, user);
}
