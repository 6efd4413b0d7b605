// What a plain lab (see `needs.ts`) runs without, and a page therefore fetches only on demand.
import '../../redis/extra-features.ts';

export { keyOf } from '../../clients/app/cache-aside.ts';
export { createAsPlanned } from '../../clients/cli/cluster/create.ts';
export { problemWithCliLine } from '../../clients/cli/command-line.ts';
export { redisCli } from '../../clients/cli/main.ts';
export { DATABASE_PORT } from '../../clients/database/database.ts';
export { AppJournal } from '../app/journal.ts';
export { AppTier, fillingNs } from '../app/tier.ts';
export { LockRig } from '../locks/rig.ts';
