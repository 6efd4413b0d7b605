import type { Host } from '../../sim/host.ts';
import { type Reply, ReplyError } from '../../redis/protocol/reply.ts';
import { type Program, sleep } from '../program.ts';
import { lockOf, type WorkerSettings } from './listing.ts';
import type { Lock } from './lock.ts';
import type { Session } from './session.ts';

/** `holding` is the worker's belief, from its having the lock until it starts to give it back. */
export type Phase = 'resting' | 'waiting' | 'holding' | 'releasing';

/** For ever: takes the lock, reads the store's counter, works, writes it back plus one, and lets go. */
export class Worker {
  private readonly lock: Lock;

  constructor(
    private readonly host: Host,
    private readonly settings: WorkerSettings,
    private readonly session: Session,
    private readonly onPhase: (phase: Phase) => void,
  ) {
    this.lock = lockOf(settings);
  }

  *run(firstRestMs: number): Program {
    const { host, lock, session, settings } = this;
    for (let job = 1; ; job++) {
      this.onPhase('resting');
      yield* sleep(host, job === 1 ? firstRestMs : settings.restMs);
      session.id = `${host.name}:${host.pid}:${job}`;
      this.onPhase('waiting');
      yield* this.take();
      this.onPhase('holding');
      host.log(`Acquired the lock as ${session.id}`);
      yield* this.useStore();
      this.onPhase('releasing');
      session.stopRepeating();
      yield* lock.release(session);
    }
  }

  private *take(): Program {
    const { retryMs } = this.settings;
    // At random, so that rivals do not stay in step.
    while (!(yield* this.tryToTake()))
      yield* sleep(this.host, retryMs * (0.5 + this.host.random('retry').fraction()));
  }

  private *tryToTake(): Program<boolean> {
    const { lock, session, settings } = this;
    if (!(yield* lock.acquire(session))) return false;
    if (settings.replicaCount === 0) return true;
    const copies = yield* session.send('wait');
    if (typeof copies === 'number' && copies >= settings.replicaCount) return true;
    session.stopRepeating();
    yield* lock.release(session);
    return false;
  }

  private *useStore(): Program {
    const { lock, session, settings } = this;
    if (settings.fencing !== 'none') {
      const token = yield* session.send('token');
      if (this.isRefusal(token)) return;
      session.variables.token = String(token as number);
    }
    if (!settings.isNested) return yield* this.update();
    yield* session.reach('reenter');
    yield* this.take();
    yield* this.update();
    yield* lock.release(session);
  }

  private *update(): Program {
    const { host, session, settings } = this;
    const value = yield* session.send('read');
    if (this.isRefusal(value)) return;
    yield* session.reach('work');
    yield* sleep(host, settings.workMs);
    const next = (session.variables['value+1'] = String(Number(value) + 1));
    const reply = yield* session.send(settings.isReader ? 'reread' : 'write');
    if (!this.isRefusal(reply) && !settings.isReader) host.log(`Wrote ${next}`);
  }

  private isRefusal(reply: Reply): boolean {
    if (reply instanceof ReplyError) this.host.log(`Gave up the job: ${reply.message}`, 'warning');
    return reply instanceof ReplyError;
  }
}
