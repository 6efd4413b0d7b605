import { refuse } from '../../scenario/problems.ts';
import { nodeCountOf } from '../../scenario/roster.ts';
import type { Scenario } from '../../scenario/schema.ts';
import { FixSearch } from '../fix/fix.ts';
import { joined, say, type Words } from '../words.ts';
import { STATED_CAUSES } from './cause-kinds.ts';
import { bystandersIn, deploymentIn, hasClients } from './deployment.ts';
import { causesOf } from './findings.ts';
import { lossesOf } from './losses.ts';
import { type DrillOptions, type DrillReport, LOSS_KINDS, type Unknown } from './report.ts';
import { REPORT_TEXT } from './report-text.ts';
import type { Result } from './rows.ts';
import { failuresAmong, type Lane, survey } from './survey.ts';

export const DEFAULT_SEEDS = [1, 10] as const;
const MOST_NODES = 100;
const MOST_SEEDS = 1000;

/** Loses each part of a deployment in turn, and looks for a fix if that breaks it. */
export async function drill(
  scenario: Scenario,
  options: DrillOptions,
  lanes: readonly Lane[],
  onProgress?: (report: DrillReport) => void,
): Promise<DrillReport> {
  const refusal = refusalOf(scenario, options);
  if (refusal) refuse(refusal.en);
  const deployment = deploymentIn(scenario);
  const [first, last] = options.seeds ?? DEFAULT_SEEDS;
  const seeds = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const plan = { deployment, options, seeds, lanes, triesAnother: true };
  const results = await survey(
    plan,
    onProgress && ((soFar, share) => onProgress({ ...reportOn(soFar, scenario), stage: 'losses', share })),
  );
  const report = reportOn(results, scenario);
  if (options.seeksFix !== false && failuresAmong(results).length > 0) {
    const tell = (share: number): void => onProgress?.({ ...report, stage: 'fixing', share });
    tell(0);
    const fix = await new FixSearch(scenario, plan, tell).run(results);
    const isPartial = fix.result !== 'none' && scenario.imported?.unknowns?.length;
    report.fix = isPartial ? { ...fix, summary: joined(fix.summary, REPORT_TEXT.fixInDoubt) } : fix;
  }
  onProgress?.(report);
  return report;
}

/** Why that scenario cannot be drilled with those options, if it cannot. */
export function refusalOf(scenario: Scenario, options: DrillOptions): Words | undefined {
  const { lose = LOSS_KINDS, seeds: [first, last] = DEFAULT_SEEDS } = options;
  const deployment = deploymentIn(scenario);
  const [nodeCount, seedCount] = [nodeCountOf(deployment.topology), last - first + 1];
  if (nodeCount > MOST_NODES) return REPORT_TEXT.tooManyNodes(MOST_NODES, nodeCount);
  if (seedCount > MOST_SEEDS) return REPORT_TEXT.tooManySeeds(MOST_SEEDS, seedCount);
  return lossesOf(deployment, lose).length === 0 ? REPORT_TEXT.noZone : undefined;
}

function reportOn(results: readonly Result[], scenario: Scenario): DrillReport {
  const rows = results.map(({ row }) => row);
  const failures = failuresAmong(results);
  const unknowns = unknownsIn(results, scenario);
  const failed = failures.filter(({ row }) => row.verdict !== 'dependsOnResolver');
  const isBroken = failed.at(0)?.row.verdict === 'broken';
  const isInDoubt =
    Boolean(scenario.imported?.unknowns?.some(({ onlyAddsTrouble }) => !onlyAddsTrouble)) &&
    !failed.some(({ findings }) => findings.some(({ kind }) => STATED_CAUSES.includes(kind)));
  const verdict = failed.length > 0 && !isInDoubt ? 'fail' : unknowns.length > 0 ? 'unknown' : 'pass';
  const broken = failed.at(0)?.row.recovered ? REPORT_TEXT.partlyBroken : REPORT_TEXT.broken;
  const headline = {
    fail: isBroken ? broken : REPORT_TEXT.failed(failed.length, rows.length),
    unknown: failed.length > 0 ? REPORT_TEXT.doubtful : REPORT_TEXT.undecided(unknowns.length),
    pass: REPORT_TEXT.passed(rows.length),
  }[verdict];
  const exposedCount = rows.filter(({ afterwards }) => afterwards?.canFailOver === false).length;
  return {
    stage: 'done',
    share: 1,
    verdict,
    summary:
      exposedCount > 0 && failed.length === 0
        ? joined(headline, REPORT_TEXT.exposed(exposedCount))
        : headline,
    unknowns,
    remarks: remarksOn(results, scenario),
    causes: causesOf((isBroken ? failed.slice(0, 1) : failed).flatMap(({ findings }) => findings)),
    rows,
  };
}

function unknownsIn(results: readonly Result[], { imported }: Scenario): Unknown[] {
  const ofImport = (imported?.unknowns ?? []).map(({ file, line, subject, why }): Unknown => ({
    kind: 'notUnderstood',
    place: { file, line },
    text: say(`${subject}: ${why.en}`, `${subject}：${why.zh}`),
  }));
  const unobserved = new Set(results.flatMap(({ outcomes }) => outcomes.flatMap((each) => each.unobserved)));
  const dependsOnResolver = results.some(({ row }) => row.verdict === 'dependsOnResolver');
  return [
    ...ofImport,
    ...(dependsOnResolver ? [{ kind: 'dependsOnResolver' as const, text: REPORT_TEXT.unknownResolver }] : []),
    ...[...unobserved].map((client): Unknown => ({
      kind: 'unobservedClient',
      text: REPORT_TEXT.unobserved(client),
    })),
  ];
}

function remarksOn(results: readonly Result[], scenario: Scenario): Words[] {
  const isMachineLost = results.some(({ findings }) => findings.some(({ kind }) => kind === 'oneMachine'));
  const isMachineAssumed = scenario.imported?.assumesOneMachine && nodeCountOf(scenario.topology) > 1;
  const bystanders = bystandersIn(scenario).map(({ name, label }) => label ?? name);
  const hasStockWriter = results.some(({ outcomes }) => outcomes.some((each) => each.hasStockWriter));
  return [
    ...(isMachineAssumed && !isMachineLost ? [REPORT_TEXT.oneMachine] : []),
    ...(bystanders.length > 0 ? [REPORT_TEXT.bystanders(bystanders)] : []),
    ...(hasStockWriter ? [REPORT_TEXT.stockWriter(hasClients(deploymentIn(scenario)))] : []),
  ];
}
