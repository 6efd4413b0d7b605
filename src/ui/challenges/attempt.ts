import { createStore } from 'zustand';
import type { Briefing, Reading } from '../../lab/challenge/briefing.ts';
import type { CodeError, SeedVerdict } from '../../lab/challenge/judge.ts';
import type { Scenario } from '../../lab/scenario/schema.ts';
import { inOrder } from '../../shared/lanes.ts';
import type { Session, WorkerPool } from '../state/worker-pool.ts';
import { keepWork, workOn, workStore } from './progress.ts';

export interface Check {
  /** Those that are in so far, in the order of the seeds. */
  verdicts: SeedVerdict[];
  isOver: boolean;
}

/** A moment of one seed's run that the picture is asked to show. */
export interface Focus {
  seed: number;
  atMs: number;
  /** The index of the requirement that fails there. */
  requirement?: number;
}

export interface AttemptState {
  answer: string;
  /** The latest there is, which lags the answer by a moment. */
  reading: Reading;
  /** What is in the form's fields, by path, until the answer is changed in some other way. */
  typed: Partial<Record<string, string>>;
  /** These two are about the answer as it stands, and go with any change to it. */
  check?: Check;
  focus?: Focus;
  /** The student's own answer, after a file, the solution or a fresh start has taken its place. */
  replaced?: string;
  /** Why the last thing tried did not work. */
  problem?: string;
}

export function codeErrorOf({ check }: AttemptState): CodeError | undefined {
  return check?.verdicts.find(({ codeError }) => codeError)?.codeError;
}

/** A student's answer to one challenge, and its verdict. Workers read and judge it, as the command line would. */
export class Attempt {
  readonly store;
  /** Edits and readings take turns, so that each starts from the answer that the last one left. */
  private lastTurn = Promise.resolve();
  private checking: AbortController | undefined;

  constructor(
    readonly key: string,
    readonly briefing: Briefing,
    reading: Reading,
    private readonly session: Session,
    private readonly pool: WorkerPool,
  ) {
    this.store = createStore<AttemptState>(() => ({ answer: reading.text, reading, typed: {} }));
  }

  /** Follows what other tabs make of the answer, until the returned function is called. */
  start(): () => void {
    const unsubscribe = workStore.subscribe(() => {
      const { answer } = workOn(this.key);
      if (answer !== this.store.getState().answer) this.write(answer);
    });
    return () => {
      unsubscribe();
      this.dropVerdict();
    };
  }

  write(answer: string): void {
    this.dropVerdict();
    this.store.setState({ typed: {}, replaced: undefined });
    this.keep(answer);
    this.inTurn(() => this.read());
  }

  /** Like `write`, but it can be undone. */
  replace(answer: string): void {
    const { answer: before, replaced = before } = this.store.getState();
    this.write(answer);
    if (replaced !== '' && replaced !== answer) this.store.setState({ replaced });
  }

  setField(path: string, value: string): void {
    this.dropVerdict();
    this.store.setState(({ typed }) => ({ typed: { ...typed, [path]: value }, replaced: undefined }));
    this.inTurn(async () => {
      const { answer } = this.store.getState();
      const changed = await this.session.setAnswerField(this.briefing.given, answer, path, value);
      const { answer: latest, typed } = this.store.getState();
      if (latest === answer && path in typed) this.keep(changed);
      await this.read();
    });
  }

  async check(): Promise<void> {
    const { store } = this;
    this.dropVerdict();
    const { signal } = (this.checking = new AbortController());
    store.setState({ check: { verdicts: [], isOver: false } });
    await this.lastTurn;
    const { scenario, text } = store.getState().reading;
    if (signal.aborted) return;
    if (!scenario || text !== store.getState().answer) return this.dropVerdict();
    try {
      const verdicts = await this.pool.lend(signal, (sessions) => this.judge(scenario, sessions));
      store.setState({ check: { verdicts, isOver: true } });
      const failed = verdicts.find(({ passed }) => !passed);
      if (!failed) keepWork(this.key, { isSolved: true });
      this.show(failed ?? verdicts[0]);
    } catch (error) {
      if (!signal.aborted) store.setState({ check: undefined, problem: (error as Error).message });
    }
  }

  /** Has the picture show where that requirement fails, or else the seed's first failing moment or its end. */
  show({ seed, findings, failedAtMs }: SeedVerdict, index?: number): void {
    const requirement = index ?? findings.findIndex((each) => !each.isMet && each.failedAtMs === failedAtMs);
    const atMs = findings[requirement]?.failedAtMs ?? failedAtMs ?? this.briefing.untilMs;
    // A run that was given up would only hang the picture too.
    if (findings.length > 0)
      this.store.setState({ focus: { seed, atMs, requirement: requirement < 0 ? undefined : requirement } });
  }

  dropVerdict(): void {
    this.checking?.abort();
    this.store.setState({ check: undefined, focus: undefined, problem: undefined });
  }

  /** Waits for the work, and shows its error if it fails. */
  reportFailureOf(work: Promise<unknown>): Promise<void> {
    return work.then(
      () => {},
      ({ message }: Error) => this.store.setState({ problem: message }),
    );
  }

  /** Gives the verdicts in the order of the seeds, up to the first whose run was given up. */
  private async judge(scenario: Scenario, sessions: Session[]): Promise<SeedVerdict[]> {
    const { seeds } = this.briefing;
    const verdicts: SeedVerdict[] = [];
    const judgeSeed = (session: Session, index: number): Promise<SeedVerdict> =>
      session.judgeAnswer(scenario, seeds[index]);
    await inOrder(
      sessions,
      seeds.length,
      judgeSeed,
      (verdict) => {
        verdicts.push(verdict);
        if (verdicts.length < seeds.length)
          this.store.setState({ check: { verdicts: [...verdicts], isOver: false } });
      },
      ({ findings }) => findings.length === 0,
    );
    return verdicts;
  }

  private keep(answer: string): void {
    this.store.setState({ answer });
    keepWork(this.key, { answer });
  }

  private async read(): Promise<void> {
    const { answer, reading } = this.store.getState();
    if (reading.text !== answer)
      this.store.setState({ reading: await this.session.readAnswer(this.briefing.given, answer) });
  }

  private inTurn(work: () => Promise<void>): void {
    this.lastTurn = this.reportFailureOf(this.lastTurn.then(work));
  }
}
