import type { Unknown } from '../../scenario/imported.ts';
import type { Words } from '../words.ts';

export interface Place {
  file: string;
  /** From 1. */
  line?: number;
}

/** For a note that is about no one file. */
export const NOWHERE: Place = { file: '' };

/** Why a note says what it does. */
export interface Reason extends Words {
  onlyAddsTrouble?: true;
}

/**
 * Marks the reason for an unknown that the lab takes at its best. The truth could spoil a pass, but could not
 * mend a failure, so a drill that fails still says so.
 */
export function onlyAddsTrouble(why: Words): Reason {
  return { ...why, onlyAddsTrouble: true };
}

/**
 * Gravest first. One `refused` fails the import. What is `unknown` or `missing` could change the outcome,
 * so the scenario keeps those notes. What is `notModelled` could not.
 */
const STATUSES = ['refused', 'unknown', 'missing', 'warning', 'assumed', 'notModelled', 'used'] as const;
export type Status = (typeof STATUSES)[number];

export interface Note extends Place {
  status: Status;
  /** The setting, service or file. Never a password. */
  subject: string;
  why?: Reason;
}

const LONGEST_SUBJECT = 160;

/** What became of each thing in the files. A line that several nodes share is noted once. */
export class Report {
  private readonly byKey = new Map<string, Note>();

  get isRefused(): boolean {
    return [...this.byKey.values()].some(({ status }) => status === 'refused');
  }

  /** What seems to be undefined may then be defined in one of them. */
  get lacksFiles(): boolean {
    return [...this.byKey.values()].some(({ status }) => status === 'missing');
  }

  get notes(): Note[] {
    return [...this.byKey.values()].sort(
      (a, b) =>
        STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status) ||
        a.file.localeCompare(b.file, 'en') ||
        (a.line ?? 0) - (b.line ?? 0),
    );
  }

  get unknowns(): Unknown[] {
    return this.notes.flatMap(({ status, file, line, subject, why }) => {
      if (!why || (status !== 'unknown' && status !== 'missing')) return [];
      const { en, zh, ...mark } = why;
      return { file, ...(line && { line }), subject, why: { en, zh }, ...mark };
    });
  }

  add(status: Status, { file, line }: Place, subject: string, why?: Reason): void {
    const shown = printable(subject).slice(0, LONGEST_SUBJECT);
    const note = {
      status,
      file,
      line,
      subject: shown,
      why: why && { ...why, en: printable(why.en), zh: printable(why.zh) },
    };
    this.byKey.set([status, file, line, shown, why?.en].join('\n'), note);
  }
}

/** Without what a URL has before its host, or anything that would steer a terminal. */
export function printable(text: string): string {
  return text.replace(/\/\/\S{0,300}@/g, '//').replace(/\p{Cc}/gu, ' ');
}
