import type { Unknown } from '../../scenario/imported.ts';
import type { Words } from '../words.ts';

export interface Place {
  file: string;
  /** From 1. */
  line?: number;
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
  why?: Words;
}

const LONGEST_SUBJECT = 160;

/** What became of each thing in the files. A line that several nodes share is noted once. */
export class Report {
  private readonly byKey = new Map<string, Note>();

  get isRefused(): boolean {
    return [...this.byKey.values()].some(({ status }) => status === 'refused');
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
    return this.notes.flatMap(({ status, file, line, subject, why }) =>
      why && (status === 'unknown' || status === 'missing')
        ? { file, ...(line && { line }), subject, why }
        : [],
    );
  }

  add(status: Status, { file, line }: Place, subject: string, why?: Words): void {
    const shown = printable(subject).slice(0, LONGEST_SUBJECT);
    const note = {
      status,
      file,
      line,
      subject: shown,
      why: why && { en: printable(why.en), zh: printable(why.zh) },
    };
    this.byKey.set([status, file, line, shown, why?.en].join('\n'), note);
  }
}

/** Without what a URL has before its host, or anything that would steer a terminal. */
export function printable(text: string): string {
  return text.replace(/\/\/\S{0,300}@/g, '//').replace(/\p{Cc}/gu, ' ');
}
