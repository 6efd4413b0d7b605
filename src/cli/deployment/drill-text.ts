import { countOf, formatCount } from '../../shared/counts.ts';
import { inSeconds } from '../../lab/deployment/drill/cause-text.ts';
import {
  type DrillReport,
  type Fix,
  type Row,
  type RowVerdict,
  spellPlace,
  type Spread,
  type Totals,
} from '../../lab/deployment/drill/report.ts';
import { printable } from '../../lab/deployment/import/report.ts';
import { rosterOf } from '../../lab/scenario/roster.ts';
import type { Scenario } from '../../lab/scenario/schema.ts';
import { aligned } from '../table.ts';

const WIDTH = 100;
const LONGEST_LOSS = 36;
const HEADINGS = ['', 'lose', 'recovers', 'outage', 'writes lost', 'fails over again'];
const VERDICTS: Record<RowVerdict, string> = {
  broken: 'BROKEN',
  staysDown: 'NO',
  losesData: 'LOSES DATA',
  cannotRejoin: 'CANNOT REJOIN',
  tooSlow: 'TOO SLOW',
  dependsOnResolver: 'DEPENDS',
  recovers: 'yes',
};

/** What needs a decision comes first, and the table of every loss last. */
export function reportLines(report: DrillReport, scenario: Scenario, offersToSave: boolean): string[] {
  const { verdict, summary, unknowns, causes, fix, remarks, rows } = report;
  const names = rosterOf(scenario.topology).flatMap(({ name, label }) =>
    label ? `${name} is ${label}` : [],
  );
  const sections = [
    wrapped(`${verdict.toUpperCase()}: ${summary.en}`),
    listUnder(
      'Unknown',
      unknowns.map(({ place, text }) => `${place ? `${spellPlace(place)}: ` : ''}${text.en}`),
    ),
    listUnder(
      'Causes',
      causes.map(({ kind, text }) => `${text.en} [${kind}]`),
    ),
    fix ? fixLines(fix, offersToSave) : [],
    tableOf(rows),
    [
      'Figures are the median over the seeds, and the worst where it differs.',
      ...remarks.map(({ en }) => en),
      ...(names.length > 0 ? [`${names.join(', ')}.`] : []),
    ].flatMap((line) => wrapped(line)),
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));
}

function listUnder(heading: string, items: readonly string[]): string[] {
  return items.length > 0 ? [heading, ...items.flatMap((item) => wrapped(item, '  - '))] : [];
}

function fixLines(
  { result, summary, remedies, before, after, remaining }: Fix,
  offersToSave: boolean,
): string[] {
  const heading = wrapped(`Fix: ${summary.en}`);
  if (result === 'none') return heading;
  const steps = remedies.flatMap(({ title, edits, price }, index) => [
    ...wrapped(title.en, `  ${index + 1}. `),
    ...edits.flatMap(({ where, from, to }, place) => [
      ...(where.en === edits[place - 1]?.where.en ? [] : wrapped(where.en, '     ')),
      ...(from === undefined ? [] : wrapped(from, '       - ')),
      ...(to === undefined ? [] : wrapped(to, '       + ')),
    ]),
    ...wrapped(`Price: ${price.en}`, '     '),
  ]);
  return [
    ...heading,
    ...steps,
    ...wrapped(spellTotals(before), '  Before: '),
    ...wrapped(spellTotals(after), '  After:  '),
    ...remaining.flatMap(({ text }) => wrapped(text.en, '  Still:  ')),
    ...(offersToSave ? ['  To save the fixed scenario, add --fixed FILE.'] : []),
  ];
}

function spellTotals({ lossCount, failedCount, outageMs, lostWrites }: Totals): string {
  const outage =
    outageMs === undefined ? 'an outage does not end' : `the longest outage is ${inSeconds(outageMs).en}`;
  const loss =
    lostWrites === 0 ? 'no write is lost' : `up to ${countOf(lostWrites, 'write is', 'writes are')} lost`;
  return `${lossCount - failedCount} of ${countOf(lossCount, 'row')} passed; ${outage}; ${loss}.`;
}

function tableOf(rows: readonly Row[]): string[] {
  const [heading, ...lines] = aligned([HEADINGS, ...rows.map(cellsOf)]);
  const indent = ' '.repeat(String(rows.length).length + 4);
  return [
    heading,
    ...rows.flatMap(({ verdict, cause, afterwards, outageMs, lostWrites }, index) => {
      const isEventful = verdict !== 'recovers' || outageMs.worst > 0 || lostWrites.worst > 0;
      const notes = [
        ...(isEventful && verdict !== 'broken' ? [cause.en] : []),
        ...(afterwards?.cause ? [`It could not fail over again. ${afterwards.cause.en}`] : []),
      ];
      return [lines[index], ...(notes.length > 0 ? wrapped(notes.join(' '), indent) : [])];
    }),
  ];
}

function cellsOf(
  { loss, title, verdict, recovered, runs, outageMs, lostWrites, afterwards }: Row,
  index: number,
): string[] {
  const spread = ({ median, worst }: Spread, format: (value: number) => string): string =>
    format(median) === format(worst) ? format(median) : `${format(median)} (${format(worst)})`;
  const whole = `${title.en}${loss.kind === 'nothing' || loss.nodes.join() === loss.name ? '' : ` (${loss.nodes.join(' ')})`}`;
  return [
    `${index + 1}`,
    whole.length > LONGEST_LOSS ? `${whole.slice(0, LONGEST_LOSS - 1)}…` : whole,
    verdict === 'broken' ? VERDICTS.broken : `${VERDICTS[verdict]} ${recovered}/${runs}`,
    recovered === 0
      ? 'does not end'
      : spread(outageMs, (ms) => (ms === 0 ? 'none' : inSeconds(ms).en.replace(' ', ''))),
    spread(lostWrites, formatCount),
    afterwards ? (afterwards.canFailOver ? 'yes' : 'no') : '-',
  ];
}

/** The prefix begins the first line, and the others are indented as far. */
function wrapped(text: string, prefix = ''): string[] {
  const lines =
    printable(text).match(new RegExp(`\\S.{0,${WIDTH - prefix.length - 1}}(?= |$)|\\S+`, 'g')) ?? [];
  return lines.map((line, index) => (index === 0 ? prefix : ' '.repeat(prefix.length)) + line);
}
