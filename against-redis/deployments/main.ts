// Drills each sound and each broken deployment twice, in the lab and on real servers, and compares the verdicts.
// An argument picks the pairs whose fault has those words in it.
import { importAndDrill } from '../../e2e/deployments/drilling.ts';
import { PAIRS } from '../../e2e/deployments/pairs/pairs.ts';
import { type DrillReport, type Loss, ROW_VERDICTS } from '../../src/lab/deployment/drill/report.ts';
import { ENGINE_NAMES } from '../../src/shared/engines.ts';
import { inOrder } from '../../src/shared/lanes.ts';
import { redisVersion } from '../redis-server.ts';
import { realVerdict, type Way, waysOf } from './real-drill.ts';

/** The servers mostly wait, so many deployments run at once, each in a block of loopback addresses of its own. */
const BLOCKS = Array.from({ length: 24 }, (_, index) => index + 1);

/** Undefined where the drill did not try that loss, as with a deployment that it found broken from the start. */
function labVerdict({ rows }: DrillReport, way: Way): string | undefined {
  const isThatWay = ({ kind, how }: Loss): boolean =>
    (how === 'lasting' ? 'successorRestarts' : (how ?? kind)) === way;
  const verdicts = rows
    .filter(({ loss }) => loss.nodes.includes('m1') && isThatWay(loss))
    .map(({ verdict }) => verdict);
  return rows[0].verdict === 'broken'
    ? undefined
    : ROW_VERDICTS.find((verdict) => verdicts.includes(verdict));
}

ENGINE_NAMES.forEach((engine) => redisVersion(engine));
const cases = PAIRS.filter(
  ({ fault, beyondLoopback }) => !beyondLoopback && fault.includes(process.argv[2] ?? ''),
).flatMap((pair) =>
  (['sound', 'broken'] as const).map((side) => ({
    title: `${pair.fault} (${side})`,
    deployment: pair[side],
  })),
);
const runs = cases.flatMap(({ deployment }) =>
  waysOf(deployment).map((way) => ({ deployment, way, verdict: '' })),
);
console.log(`Playing ${runs.length} losses of ${cases.length} deployments on real servers.`);
// The lab's drills come afterwards, as they would keep this process from watching the servers.
await inOrder(
  BLOCKS,
  runs.length,
  (block, index) => realVerdict(runs[index].deployment, runs[index].way, block),
  (verdict, index) => void (runs[index].verdict = verdict),
);

const verdictsAgree: boolean[] = [];
const lossesAgree: boolean[] = [];
for (const { title, deployment } of cases) {
  const report = await importAndDrill(deployment);
  const own = runs.filter((run) => run.deployment === deployment);
  const real = own.every(({ verdict }) => verdict === 'recovers') ? 'pass' : 'fail';
  verdictsAgree.push(report.verdict === real);
  console.log(
    `${title}: ${report.verdict === real ? `both ${real}` : `DIFFERS, lab ${report.verdict}, real ${real}`}`,
  );
  for (const { way, verdict } of own) {
    const lab = labVerdict(report, way);
    if (lab) lossesAgree.push(lab === verdict);
    if (lab && lab !== verdict) console.log(`  ${way}: DIFFERS, lab ${lab}, real ${verdict}`);
  }
}
const score = (agreements: boolean[]): string =>
  `${agreements.filter(Boolean).length} of ${agreements.length}`;
console.log(`${score(verdictsAgree)} verdicts agree, and so do ${score(lossesAgree)} single losses.`);
process.exitCode = cases.length > 0 && [...verdictsAgree, ...lossesAgree].every(Boolean) ? 0 : 1;
