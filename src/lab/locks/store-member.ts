import type { Process } from '../../sim/process.ts';
import { SECOND } from '../../sim/time.ts';
import { Store, STORE_FILE, STORE_PORT } from '../../clients/locks/store.ts';
import { ClientMember } from '../world/client-member.ts';
import type { LockRig } from './rig.ts';
import { STORE_NAME } from './schema.ts';

/** The resource that the lock protects. */
export class StoreMember extends ClientMember {
  readonly kind = 'database';
  private accessCount = 0;

  constructor(private readonly rig: LockRig) {
    super(rig.world.simulation, STORE_NAME, rig.world.machineNamed(STORE_NAME));
    rig.world.expose(this.machine, STORE_PORT);
  }

  /** The mean since time 0. */
  get rate(): number {
    return this.accessCount / Math.max(1, this.simulation.scheduler.nowNs / SECOND);
  }

  startEmpty(): void {
    this.volume.files.delete(STORE_FILE);
    this.launchNow();
  }

  protected main(running: Process): void {
    const { fencesReads, checker } = this.rig;
    new Store(running, fencesReads, (access) => {
      this.accessCount++;
      checker.noteAccess(access);
    });
  }
}
