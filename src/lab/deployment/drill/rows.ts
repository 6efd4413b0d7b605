import { joined, type Words } from '../words.ts';
import { causesOf, type Finding, paragraphOf } from './findings.ts';
import { titleOf } from './losses.ts';
import type { Playing } from './playing.ts';
import {
  type DrillOptions,
  type Loss,
  type Row,
  ROW_VERDICTS,
  type RowVerdict,
  type Spread,
} from './report.ts';
import { REPORT_TEXT } from './report-text.ts';
import type { Outcome } from './trial.ts';

/** A row, with what the report and the search for a fix need to know of its runs. */
export interface Result {
  row: Row;
  /** Those of its worst run. */
  findings: Finding[];
  seed: number;
  outcomes: readonly Outcome[];
}

interface Judged {
  verdict: RowVerdict;
  findings: Finding[];
  /** The limit that it passed, if that is what is wrong. */
  excess?: Words;
  playing: Playing;
}

export function gravityOf({ verdict }: { verdict: RowVerdict }): number {
  return ROW_VERDICTS.length - 1 - ROW_VERDICTS.indexOf(verdict);
}

export function resultOf(loss: Loss, outcomes: readonly Outcome[], options: DrillOptions): Result {
  const [{ verdict, findings, excess, playing }] = outcomes
    .map((outcome) => judgeOutcome(loss, outcome, options))
    .sort(
      (a, b) =>
        gravityOf(b) - gravityOf(a) ||
        (a.verdict === 'losesData' ? b.playing.lostWrites - a.playing.lostWrites : 0) ||
        b.playing.outageMs - a.playing.outageMs ||
        b.playing.lostWrites - a.playing.lostWrites,
    );
  const spreadOf = (figure: 'outageMs' | 'lostWrites'): Spread => {
    const values = outcomes.map((outcome) => Math.round(outcome[figure])).sort((a, b) => a - b);
    return { median: values[values.length >> 1], worst: values[values.length - 1] };
  };
  const title = titleOf(loss);
  const row: Row = {
    loss,
    title,
    verdict,
    runs: outcomes.length,
    recovered: outcomes.filter(({ recovers }) => recovers).length,
    outageMs: spreadOf('outageMs'),
    lostWrites: spreadOf('lostWrites'),
    afterwards: outcomes[0].afterwards,
    causes: causesOf(findings),
    cause:
      verdict === 'recovers' ? playing.story : joined(...(excess ? [excess] : []), paragraphOf(findings)),
    scenario: { ...playing.scenario, title: `Drill: ${title.en}` },
  };
  return { row, findings, seed: playing.scenario.seed ?? 0, outcomes };
}

function judgeOutcome(loss: Loss, outcome: Outcome, options: DrillOptions): Judged {
  const instant = judge(loss, outcome, options);
  const slow = outcome.withSlowMisses && judge(loss, outcome.withSlowMisses, options);
  if (!slow || (instant.verdict === 'recovers') === (slow.verdict === 'recovers')) return instant;
  const failing = instant.verdict === 'recovers' ? slow : instant;
  const resolver: Finding = {
    kind: 'slowResolver',
    nodes: loss.nodes,
    text: REPORT_TEXT.resolver(failing === slow),
  };
  return {
    verdict: 'dependsOnResolver',
    findings: [resolver, ...failing.findings],
    playing: failing.playing,
  };
}

function judge(
  loss: Loss,
  playing: Playing,
  { maxOutageMs = Infinity, maxLostWrites = Infinity }: DrillOptions,
): Judged {
  const { recovers, obstacles, losesOldWrites, lostWrites, outageMs, whyLost, whySlow } = playing;
  if (loss.kind === 'nothing')
    return {
      verdict: recovers && obstacles.length === 0 ? 'recovers' : 'broken',
      findings: obstacles,
      playing,
    };
  if (!recovers) return { verdict: 'staysDown', findings: obstacles, playing };
  if (losesOldWrites) return { verdict: 'losesData', findings: whyLost, playing };
  if (lostWrites > maxLostWrites)
    return {
      verdict: 'losesData',
      findings: whyLost,
      excess: REPORT_TEXT.lostTooMany(lostWrites, maxLostWrites),
      playing,
    };
  if (obstacles.length > 0) return { verdict: 'cannotRejoin', findings: obstacles, playing };
  if (outageMs > maxOutageMs)
    return {
      verdict: 'tooSlow',
      findings: whySlow,
      excess: REPORT_TEXT.tookTooLong(outageMs, maxOutageMs),
      playing,
    };
  return { verdict: 'recovers', findings: [], playing };
}
