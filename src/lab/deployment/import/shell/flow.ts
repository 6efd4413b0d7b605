import type { Place } from '../report.ts';
import { isKnown } from '../variables.ts';
import type { Status } from './program.ts';
import type { Shell } from './shell.ts';

type Snapshot = Pick<Shell, 'variables' | 'args' | 'folder'>;

/** Leaves the commands round it. `stay` is a command that never ends, such as a server. */
export class Jump extends Error {
  constructor(
    readonly kind: 'exit' | 'return' | 'break' | 'continue' | 'stay',
    readonly status: Status,
    readonly place: Place,
  ) {
    super();
  }
}

/** Whether the line that is being followed is sure to run. All the shells of a container share one. */
export class Flow {
  /** `set -e` does not apply inside a condition. */
  isInCondition = false;
  isInBackground = false;
  /** The last line that was followed, in any of the shells. */
  lastPlace: Place = { file: '' };
  /** Where the scripts that have been followed were written. */
  readonly scriptFiles = new Set<string>();
  /** One of the scripts has a line that would start Redis. */
  mentionsServer = false;
  readonly readVariables = new Set<string>();
  private guessDepth = 0;
  /** Jumps that a guess came to. Until the place that one leads to, every line is a guess too. */
  private possible: { jump: Jump; state: Snapshot }[] = [];

  get isGuess(): boolean {
    return this.guessDepth > 0 || this.possible.length > 0;
  }

  get mayHaveJumped(): boolean {
    return this.possible.some(({ jump }) => jump.kind !== 'continue');
  }

  /** Walks commands that may or may not run. */
  guess(shell: Shell, body: () => Status): Status {
    const before = snapshotOf(shell);
    this.guessDepth++;
    try {
      return body();
    } catch (jump) {
      if (!(jump instanceof Jump)) throw jump;
      this.possible.push({ jump, state: snapshotOf(shell) });
      return undefined;
    } finally {
      this.guessDepth--;
      blur(shell, before);
    }
  }

  /** Runs `body` up to a jump of that kind. */
  until(kind: Jump['kind'], shell: Shell, body: () => Status): Status {
    const earlier = new Set(this.possible);
    let status: Status;
    try {
      status = body();
    } catch (jump) {
      if (!(jump instanceof Jump) || jump.kind !== kind) throw jump;
      status = jump.status;
    }
    const landed = this.possible.filter((each) => each.jump.kind === kind && !earlier.has(each));
    this.possible = this.possible.filter((each) => !landed.includes(each));
    for (const { state } of landed) blur(shell, state);
    return landed.every(({ jump }) => jump.status === status) ? status : undefined;
  }

  during(mode: 'isInCondition' | 'isInBackground', body: () => Status): Status {
    const before = this[mode];
    this[mode] = true;
    try {
      return body();
    } finally {
      this[mode] = before;
    }
  }
}

function snapshotOf({ variables, args, folder }: Shell): Snapshot {
  return { variables: new Map(variables), args, folder };
}

/** Makes unknown whatever would be different had the script gone the other way. */
function blur(shell: Shell, other: Snapshot): void {
  const differ = (a: string[] = [], b: string[] = []): boolean => a !== b && a.join('\0') !== b.join('\0');
  for (const name of new Set([...shell.variables.keys(), ...other.variables.keys()]))
    if (differ(shell.variables.get(name), other.variables.get(name)))
      shell.set(name, shell.system.unknownOutput());
  if (differ(shell.args, other.args)) shell.args = [shell.system.unknownOutput()];
  if (shell.folder !== other.folder && isKnown(shell.folder))
    shell.folder = `/${shell.system.unknownOutput()}`;
}
