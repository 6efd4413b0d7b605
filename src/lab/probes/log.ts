import type { LogLevel } from '../../sim/host.ts';
import type { LogLine } from '../transcript.ts';
import type { ProbeContext } from './probe.ts';

export interface LogQuery {
  node: string | undefined;
  contains: string;
}

export interface ShownLogLine extends LogLine {
  level: LogLevel;
  /** Its place in the whole log. */
  id: number;
}

const MOST_LINES = 300;

export const logProbe = {
  fromJournal({ transcript, nowMs }: ProbeContext, { node, contains }: LogQuery): ShownLogLine[] {
    const { lines, droppedLineCount } = transcript;
    const needle = contains.toLowerCase();
    const shown: ShownLogLine[] = [];
    for (let index = lines.length - 1; index >= 0 && shown.length < MOST_LINES; index--) {
      const line = lines.at(index);
      if (line.at > nowMs || (node !== undefined && line.node !== node)) continue;
      if (needle === '' || `${line.node} ${line.text}`.toLowerCase().includes(needle)) {
        shown.push({ ...line, id: droppedLineCount + index });
      }
    }
    return shown.reverse();
  },
};
