import { countOf } from '../../shared/counts.ts';
import { aligned } from '../table.ts';
import type { Comparison, MilestoneRow, ReplyRow } from './differences.ts';

const MOST_REPLY_LINES = 12;
const LONGEST_LINE = 160;
const NUMERIC_COLUMNS = [1, 3, 4, 6];

/** The comparison as text for a terminal. */
export function sideBySide({ phases, replies, seedCount }: Comparison): string {
  const head = ['event', 'real', '', 'order', 'lab', '', 'order', countOf(seedCount, 'seed'), ''];
  const tables = phases.map(({ title, at, milestones }) => {
    const rows = milestones.map((row) => cellsOf(row, seedCount));
    const lines = rows.length > 0 ? aligned([head, ...rows], NUMERIC_COLUMNS) : ['no events'];
    return [`${seconds(at)}  ${title}`, ...lines.map((line) => `  ${line}`)];
  });
  const milestones = phases.flatMap((phase) => phase.milestones);
  const odd = milestones.filter(({ difference }) => difference).length;
  const unlike = replies.filter(({ agrees }) => !agrees).length;
  const verdict = `${odd} of ${countOf(milestones.length, 'milestone')} and ${unlike} of ${countOf(replies.length, 'reply', 'replies')} differ from every seed.`;
  const sections = [...tables, replies.flatMap(linesOf), [verdict]].filter((lines) => lines.length > 0);
  return sections.map((lines) => lines.join('\n')).join('\n\n');
}

function cellsOf({ event, real, lab, seeds, difference }: MilestoneRow, seedCount: number): string[] {
  const sightings = [real, lab].flatMap((each) =>
    each ? [`${Math.round(each.ms)} ms`, each.node, `${each.place}`] : ['-', '', ''],
  );
  const share = seeds && seeds.count < seedCount ? ` (in ${seeds.count})` : '';
  const range = seeds ? `${Math.round(seeds.fromMs)}-${Math.round(seeds.toMs)} ms${share}` : '-';
  return [event, ...sightings, range, difference ? `! ${difference}` : ''];
}

/** Of two long replies, just the lines that the other lacks. */
function linesOf({ at, command, real, lab, agrees }: ReplyRow): string[] {
  const [realLines, labLines] = [real, lab].map((reply) => (reply ?? '(no reply)').split('\n'));
  const title = `${seconds(at)}  ${printable(command)}`;
  if (agrees) return [`${title}: the same${realLines.length === 1 ? `, ${printable(realLines[0])}` : ''}`];
  const only = (side: string, own: string[], other: string[]): string[] => {
    const shared = new Set(other);
    const lines = own.filter((line) => !shared.has(line));
    const more = lines.length > MOST_REPLY_LINES ? [`and ${lines.length - MOST_REPLY_LINES} more`] : [];
    return [...lines.slice(0, MOST_REPLY_LINES), ...more].map((line) => `  ${side}  ${printable(line)}`);
  };
  return [`${title}: different`, ...only('real', realLines, labLines), ...only('lab ', labLines, realLines)];
}

function printable(text: string): string {
  return (text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text).replace(/\p{Cc}/gu, '?');
}

function seconds(ms: number): string {
  return `${ms / 1000} s`;
}
