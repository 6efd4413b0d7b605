import { createStore, type StoreApi } from 'zustand';
import type { CodePiece, Permission } from '../../worker/code-guard.ts';
import { fingerprint } from '../storage/fingerprint.ts';
import { CANCELLED } from '../state/cancelled.ts';

/** Fingerprints of the code that has been allowed to run, the latest last. */
export interface Allowed {
  prints: string[];
}

/** Code that waits for the user's answer. */
export interface Question {
  pieces: CodePiece[];
  /** The lab that wants to run it. */
  asker: object;
  settle(refusal?: string): void;
}

const MOST_REMEMBERED = 1000;

/** YAML may change the spaces round a line, which does not make it other code. */
function printOf(code: string): string {
  return fingerprint(code.trim().split(/\s*\n\s*/));
}

/**
 * Which code may run. A worker asks before every run that has any, however the scenario came to it.
 * Code that someone has vouched for runs at once, and all other code is put to the user.
 */
export class Consent {
  readonly store = createStore<{ questions: Question[] }>(() => ({ questions: [] }));
  /** They are only read once some code wants to run, as most scenarios have none. */
  private readonly unread: unknown[] = [];
  private reading: Promise<unknown> = Promise.resolve();
  private readonly vouched = new Set<string>();
  private readonly stalled = new Set<string>();
  private lastRefusal: string | undefined;

  constructor(private readonly allowed: StoreApi<Allowed> = createStore<Allowed>(() => ({ prints: [] }))) {}

  /** For what is built in, or the user's own: a scenario or a part of one, its text, or a function that fetches it. */
  vouchFor(source: unknown): void {
    if (!this.unread.includes(source)) this.unread.push(source);
  }

  /** The user has pressed Run on code that is in front of them. If it stalled before, it gets another try. */
  allowToRun(code: string): void {
    this.vouched.add(printOf(code));
    this.stalled.delete(code);
  }

  noteStall(code: string): void {
    this.stalled.add(code);
  }

  /** `codeOf` finds the code in a source. */
  async permit(
    pieces: CodePiece[],
    asker: object,
    codeOf: (source: unknown) => Promise<string[]>,
  ): Promise<Permission> {
    if (this.unknownAmong(pieces).length > 0) await this.readSources(codeOf);
    const unknown = this.unknownAmong(pieces);
    const refusal = unknown.length > 0 ? await this.ask(unknown, asker) : undefined;
    if (refusal !== undefined) return { refusal };
    this.remember(pieces);
    return { hasStalled: pieces.map(({ code }) => this.stalled.has(code)) };
  }

  /** It also answers other labs on the page that wait for the same code. */
  agree({ pieces }: Question): void {
    this.remember(pieces);
    this.settle((question) => this.unknownAmong(question.pieces).length === 0);
  }

  decline({ pieces }: Question, refusal: string): void {
    this.lastRefusal = refusal;
    this.settle((question) => question.pieces[0].code === pieces[0].code, refusal);
  }

  /** That lab has gone on to something else. */
  withdraw(asker: object): void {
    this.settle((question) => question.asker === asker, CANCELLED);
  }

  isRefusal({ message }: Error): boolean {
    return message === this.lastRefusal;
  }

  private unknownAmong(pieces: CodePiece[]): CodePiece[] {
    const { prints } = this.allowed.getState();
    return pieces.filter(({ code }, index) => {
      const print = printOf(code);
      const isRepeat = pieces.findIndex((each) => each.code === code) < index;
      return !isRepeat && !this.vouched.has(print) && !prints.includes(print);
    });
  }

  /** A source that cannot be fetched just now vouches for nothing, so the user is asked. */
  private readSources(codeOf: (source: unknown) => Promise<string[]>): Promise<unknown> {
    const read = async (source: unknown): Promise<void> => {
      const fetched = typeof source === 'function' ? await (source as () => unknown)() : source;
      for (const code of await codeOf(fetched)) this.vouched.add(printOf(code));
    };
    return (this.reading = Promise.allSettled([this.reading, ...this.unread.splice(0).map(read)]));
  }

  private ask(pieces: CodePiece[], asker: object): Promise<string | undefined> {
    return new Promise((settle) =>
      this.store.setState(({ questions }) => ({ questions: [...questions, { pieces, asker, settle }] })),
    );
  }

  private settle(isMeant: (question: Question) => boolean, refusal?: string): void {
    const { questions } = this.store.getState();
    const meant = questions.filter(isMeant);
    this.store.setState({ questions: questions.filter((question) => !meant.includes(question)) });
    for (const question of meant) question.settle(refusal);
  }

  private remember(pieces: CodePiece[]): void {
    const latest = pieces.map(({ code }) => printOf(code));
    this.allowed.setState(({ prints }) => ({
      prints: [...prints.filter((print) => !latest.includes(print)), ...latest].slice(-MOST_REMEMBERED),
    }));
  }
}
