// npm run soak -- commands [FIRST_SEED LAST_SEED]. Random commands in every mode, looking for exceptions.
import { DEPLOYMENTS, fuzz } from '../../src/redis/testing/fuzz.ts';

const COMMANDS_PER_SEED = 600;
const [first = 1, last = 200] = process.argv.slice(2).map(Number);

for (const mode of Object.keys(DEPLOYMENTS) as (keyof typeof DEPLOYMENTS)[]) {
  let acceptedCount = 0;
  for (let seed = first; seed <= last; seed++) {
    try {
      acceptedCount += await fuzz(mode, seed, COMMANDS_PER_SEED);
    } catch (error) {
      console.error(error);
      process.exitCode = 1;
    }
  }
  console.log(`${mode}: ${(last - first + 1) * COMMANDS_PER_SEED} commands, ${acceptedCount} accepted`);
}
