// A lock that the user wrote, as `acquire(me)` and `release(me)`. A fault has to strike between their
// commands, so each command is given a line by its place: the first of `acquire`, those that follow it,
// the reads of `release`, and its writes.

import type { Bytes } from '../../sim/bytes.ts';
import type { Host } from '../../sim/host.ts';
import { msToNs } from '../../sim/time.ts';
import { isWrite } from '../library/commands.ts';
import { drive, type Program, waitFor } from '../program.ts';
import {
  type Caller,
  type CallResult,
  shownResult,
  type StartFunctions,
  type UserFunctions,
} from '../user-functions.ts';
import type { LockClient } from './client.ts';
import type { Line, Lock } from './lock.ts';

export const OWN_LOCK_LINES = {
  taking: { acquire: '', continue: '' },
  releasing: { check: '', release: '' },
} satisfies Partial<Lock>;

export interface OwnLockObserver {
  /** `acquire` has not returned, which is as good as a refusal. */
  onStillWaiting(): void;
  onBug(): void;
}

const TICK_MS = 200;
const LONGEST_RELEASE_LEASES = 2;

export class OwnLock {
  /** The latest `acquire` put its owner token under the lock's usual key, where an observer can follow it. */
  isTraceable = false;
  private readonly functions: UserFunctions;

  constructor(
    private readonly host: Host,
    private readonly client: LockClient,
    private readonly key: Bytes,
    start: StartFunctions,
    private readonly observer: OwnLockObserver,
  ) {
    this.functions = start(this.callerOn(() => undefined));
  }

  *acquire(): Program<boolean> {
    const { client, functions } = this;
    let sentCount = 0;
    let hasOwnerUnderKey = false;
    yield* client.reach('acquire');
    const result = yield* this.call(
      'acquire',
      (args) => {
        hasOwnerUnderKey ||= args.includes(this.key) && args.includes(client.id);
        return sentCount++ > 0 ? 'continue' : undefined;
      },
      () => (this.observer.onStillWaiting(), false),
    );
    if ('error' in result) return false;
    if (result.value === undefined)
      this.complain(
        'acquire',
        `acquire must return true or false, but it returned ${shownResult(result.value)}`,
      );
    if (!result.value) return false;
    this.isTraceable = hasOwnerUnderKey;
    if (!hasOwnerUnderKey)
      functions.advise(
        `acquire did not put me under the key ${this.key}, so the picture cannot show whose lease it is.`,
      );
    if (sentCount < 2) yield* client.reach('continue');
    return true;
  }

  *release(): Program {
    const { client } = this;
    let hasWritten = false;
    yield* this.call(
      'release',
      (args) => {
        hasWritten ||= isWrite(args);
        return hasWritten ? 'release' : 'check';
      },
      (ranMs) => {
        if (ranMs < LONGEST_RELEASE_LEASES * client.leaseMs) return false;
        this.complain('release', `release has not returned after ${LONGEST_RELEASE_LEASES} leases`);
        return true;
      },
    );
    if (!hasWritten) yield* client.reach('release');
  }

  /** `onTick` is told how long the call has run, not counting any pause of the process. Returning true ends the call. */
  private call(
    name: string,
    lineOf: (args: Bytes[]) => Line | undefined,
    onTick: (ranMs: number) => boolean,
  ): Program<CallResult> {
    const { host, client } = this;
    return waitFor<CallResult>((resume) => {
      let [isOver, ranMs] = [false, 0];
      const end = (result: CallResult): void => {
        if (isOver) return;
        isOver = true;
        ticker.stop();
        if ('error' in result && result.isBug) this.observer.onBug();
        resume(result);
      };
      const ticker = host.timer(() => {
        ticker.start(msToNs(TICK_MS));
        if (onTick((ranMs += TICK_MS))) end({ value: undefined });
      });
      const caller = this.callerOn((args) => (isOver ? undefined : lineOf(args)));
      ticker.start(msToNs(TICK_MS));
      this.functions.call(name, [client.id], caller, end);
    });
  }

  private callerOn(lineOf: (args: Bytes[]) => Line | undefined): Caller {
    return { command: (args, onReply) => drive(this.client.sendOwn(lineOf(args), args), onReply) };
  }

  private complain(name: string, message: string): void {
    this.functions.complain(name, message);
    this.observer.onBug();
  }
}
