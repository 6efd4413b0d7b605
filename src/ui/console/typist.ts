import { createStore } from 'zustand';
import type { CommandHelp } from '../../lab/probes/console/commands.ts';
import type { ConsoleScreen, ConsoleStatus } from '../../lab/probes/console/screen.ts';
import type { ConsoleBlock } from '../../lab/probes/console/scrollback.ts';
import type { Action } from '../../lab/scenario/action-schema.ts';
import { CONSOLE_CLIENT, isProgramLine } from '../../shared/console.ts';
import type { LabController } from '../state/controller.ts';
import { useController } from '../state/hooks.ts';
import { type ConnectLine, nodeNamedBy, parseConnectLine } from './connect-line.ts';
import { helpOn } from './hints.ts';
import { hasOpenQuote } from './paste.ts';
import type { ConsoleText } from './text.ts';
import { keepUnsent, takeUnsent } from './unsent-lines.ts';

/** A text field takes seconds to lay out megabytes, so a longer line is sent as it is pasted, and is not recalled. */
export const LONGEST_EDITABLE = 20_000;
const MOST = { history: 500, notes: 100 };
/** The names under which the console's state outlasts a reload. All labs share one history. */
export const KEPT_AS = { draft: 'console.draft', history: 'console.history', follows: 'console.follows' };
/** These are sent as `cli` actions, which the timeline marks and the narration tells. */
const RESHAPES_CLUSTER = /^redis-cli\s.*--cluster\s+(create|add-node|del-node|reshard|rebalance|fix)\s/;

/** What the page prints by itself, such as help. It is no part of the run. */
export interface Note extends Pick<ConsoleBlock, 'kind' | 'text'> {
  afterId: number;
}

export interface TypistState {
  queue: string[];
  /** How many times something has been entered. */
  submitCount: number;
  /** Notes and clearing hold for this run alone. */
  runId: number | undefined;
  notes: Note[];
  clearedId: number;
}

/** What the console shows now. */
export interface Surroundings {
  screen: ConsoleScreen;
  node: string;
  prompt: string;
  commands: readonly CommandHelp[];
  text: ConsoleText;
}

function isBusy({ activity }: ConsoleStatus): boolean {
  return activity === 'waiting' || activity === 'running';
}

/** Feeds lines to the lab one at a time, each once the one before is answered. It outlives the console's pane. */
class Typist {
  readonly store = createStore<TypistState>(() => ({
    queue: [],
    submitCount: 0,
    runId: undefined,
    notes: [],
    clearedId: 0,
  }));
  private around: Surroundings | undefined;
  private isSending = false;
  /** When a line was last left unanswered. */
  private blockedAtMs: number | undefined;

  constructor(private readonly controller: LabController) {
    this.store.subscribe(({ queue }, before) => {
      if (queue !== before.queue && !this.isLeaving) keepUnsent(controller.kept, queue, before.queue);
    });
    // Lines that were meant for one lab are never typed into the next.
    controller.store.subscribe((state, before) => {
      if (state.isOpening && !before.isOpening) this.store.setState({ queue: [], runId: undefined });
    });
  }

  get history(): string[] {
    return this.controller.kept.get<string[]>(KEPT_AS.history, 'page') ?? [];
  }

  see(around: Surroundings): void {
    if (this.isLeaving) return;
    const { nowMs, status } = around.screen;
    const runId = this.controller.store.getState().frame?.runId;
    this.around = around;
    if (runId !== this.store.getState().runId) {
      // Waiting lines are handed back, as their run is gone. But typing in the past begins a new run, and that paste goes on.
      const isQueueStale = this.blockedAtMs !== undefined || this.store.getState().queue.length === 0;
      const unsent = isQueueStale ? takeUnsent(this.controller.kept) : [];
      this.store.setState({ runId, notes: [], clearedId: 0, ...(isQueueStale && { queue: [] }) });
      this.blockedAtMs = undefined;
      if (unsent.length > 0) this.handBack(unsent, around.text);
    }
    if (this.blockedAtMs !== undefined && nowMs > this.blockedAtMs && !isBusy(status))
      this.blockedAtMs = undefined;
    void this.drain();
  }

  /** The console is out of sight, and lines wait until it is back. */
  leave(): void {
    this.around = undefined;
  }

  /** With nothing queued, a line is sent even while another is unanswered, so that one can look round during a reshard. */
  submit(lines: readonly string[]): void {
    const { history } = this;
    const { queue, submitCount } = this.store.getState();
    const fresh = lines.filter(
      (line, index) => line.length <= LONGEST_EDITABLE && line !== (lines[index - 1] ?? history.at(-1)),
    );
    if (queue.length === 0) this.blockedAtMs = undefined;
    this.controller.kept.set(KEPT_AS.history, [...history, ...fresh].slice(-MOST.history), 'page');
    this.store.setState({ queue: [...queue, ...lines], submitCount: submitCount + 1 });
    void this.drain();
  }

  interrupt(): void {
    const { activity, question } = this.around?.screen.status ?? {};
    this.store.setState({ queue: [] });
    if (activity ?? question) this.controller.act({ hangUp: CONSOLE_CLIENT });
  }

  clear(): void {
    this.store.setState({ notes: [], clearedId: this.lastId });
  }

  private get isLeaving(): boolean {
    return this.controller.store.getState().isOpening === true;
  }

  /** Puts lines that were never sent at the prompt, for the user to send or delete. */
  private handBack(lines: readonly string[], text: ConsoleText): void {
    const { kept } = this.controller;
    const draft = [...lines, kept.get<string>(KEPT_AS.draft)].filter(Boolean).join('\n');
    const fits = draft.length <= LONGEST_EDITABLE;
    if (fits) kept.set(KEPT_AS.draft, draft);
    this.addNotes({ kind: 'note', text: (fits ? text.handedBack : text.leftUnsent)(lines.length) });
  }

  private get lastId(): number {
    return this.around?.screen.blocks.at(-1)?.lastId ?? 0;
  }

  private async drain(): Promise<void> {
    while (this.around && !this.isSending && this.blockedAtMs === undefined) {
      const [line, ...queue] = this.store.getState().queue;
      if (line === undefined) return;
      this.isSending = true;
      this.store.setState({ queue });
      await this.enter(line, this.around).catch(({ message }: Error) => this.note(line, 'error', message));
      this.isSending = false;
    }
  }

  private async enter(line: string, around: Surroundings): Promise<void> {
    const { commands, text, screen, node } = around;
    const help = /^(?:help|\?)(?:\s+(.+))?$/i.exec(line);
    const isAnswer = screen.status.question !== undefined;
    if (/^clear$/i.test(line)) return this.clear();
    if (hasOpenQuote(line)) return this.note(line, 'error', 'Invalid argument(s)');
    if (!isAnswer && /^exit$/i.test(line)) return this.send(this.actionFor('QUIT', node, false), node);
    const connectLine = isAnswer ? undefined : parseConnectLine(line);
    if (connectLine) return this.connect(line, connectLine, around);
    if (!help) return this.send(this.actionFor(line, node, isAnswer), node);
    const groups = [...new Set(commands.map(({ group }) => `@${group}`))].sort().join(' ');
    this.note(
      line,
      'output',
      help[1] ? helpOn(help[1], commands) || text.noHelp(help[1]) : text.help(groups),
    );
  }

  /** The console is redis-cli already, so a line that would open its prompt points the console at that node. */
  private connect(line: string, wanted: ConnectLine, around: Surroundings): void {
    const { controller } = this;
    const { text, screen } = around;
    const { queue } = this.store.getState();
    const node = nodeNamedBy(wanted, controller.store.getState().frame?.members ?? [], around.node);
    if (node === undefined) {
      this.store.setState({ queue: [] });
      this.note(line, 'unknownAddress', [wanted.host ?? '127.0.0.1', wanted.port].filter(Boolean).join(':'));
      if (queue.length > 0) this.addNotes({ kind: 'note', text: text.notSent(queue.length) });
      return;
    }
    // A new redis-cli would have no database chosen, no transaction and no subscription.
    const hasState = /[[(]/.test(screen.status.prompts[node] ?? '');
    this.store.setState({ queue: [...(hasState ? ['RESET'] : []), ...wanted.greeting, ...queue] });
    if (wanted.followsRedirects) controller.kept.set(KEPT_AS.follows, true);
    this.note(line, 'note', text.connected(node));
    this.around = { ...around, node };
    controller.store.setState({ selected: node });
  }

  private actionFor(line: string, node: string, isAnswer: boolean): Action {
    if (!isAnswer && RESHAPES_CLUSTER.test(line)) return { cli: line, node, client: CONSOLE_CLIENT };
    const isCluster = this.controller.store.getState().frame?.scenario.topology.mode === 'cluster';
    return {
      run: line,
      node,
      client: CONSOLE_CLIENT,
      ...(isCluster && (this.controller.kept.get<boolean>(KEPT_AS.follows) ?? true) && { follow: true }),
    };
  }

  private async send(action: Action, node: string): Promise<void> {
    const { controller } = this;
    const before = this.around?.screen.status.question;
    const status = await controller.drawn(controller.session.type(action));
    if (this.isLeaving) return;
    const isCommand = before === undefined && 'run' in action && !isProgramLine(String(action.run));
    const movedTo = isCommand && status.node !== node ? status.node : undefined;
    // While time runs the screen lags a little, and the next line must not go by the old one.
    if (this.around)
      this.around = { ...this.around, node: movedTo ?? node, screen: { ...this.around.screen, status } };
    if (movedTo) controller.store.setState({ selected: movedTo });
    if (isBusy(status)) this.blockedAtMs = controller.store.getState().frame?.nowMs;
  }

  private note(line: string, kind: Note['kind'], text: string): void {
    const echo = (this.around?.prompt ?? '') + line.slice(0, LONGEST_EDITABLE);
    this.addNotes({ kind: 'input', text: echo }, { kind, text });
  }

  private addNotes(...notes: Omit<Note, 'afterId'>[]): void {
    const added = notes.map((note) => ({ ...note, afterId: this.lastId }));
    this.store.setState((state) => ({ notes: [...state.notes, ...added].slice(-MOST.notes) }));
  }
}

const typists = new WeakMap<LabController, Typist>();

export function useTypist(): Typist {
  const controller = useController();
  if (!typists.has(controller)) typists.set(controller, new Typist(controller));
  return typists.get(controller) as Typist;
}
