import { createStore } from 'zustand';
import type { Kept } from '../../worker/frame.ts';
import type { LabController } from '../state/controller.ts';
import { Database } from '../storage/database.ts';
import { fingerprint } from '../storage/fingerprint.ts';
import { keepPageValues } from '../storage/page-values.ts';
import { MemoryRecords } from '../storage/records.ts';
import { migrateReleasedRun } from '../storage/released-run.ts';
import { originPrint, RunKeeper } from '../storage/run-keeper.ts';
import type { Preset, RunHead } from '../storage/run-log.ts';
import { hasWork, SavedLab, type Version } from '../storage/saved-lab.ts';
import { identifyTab } from '../storage/tab.ts';
import { openingOf } from './opening.ts';
import { FIRST_LAB, HOME, openingOptions, type Place, placeOf } from './pages.ts';

/** Why the lab on the page may not be the one that the user expects. */
export type Arrival = 'resumed' | 'sourceChanged' | 'unreadable' | 'incomplete' | 'private';

export interface NavigationState {
  place: Place;
  arrival?: Arrival;
  /** What the address itself gives, which the user may have replaced with a scenario of their own. */
  preset?: Preset;
  /** The code that draws a lab. It has been fetched by the time that the first lab opens. */
  screens?: typeof import('./lab-screens.ts');
  /** Some address has been opened and drawn, or has failed to open. */
  hasOpened?: boolean;
}

/** Stands in for the fingerprint of a run's source, until the source is next read and its own is filled in. */
const ANY_SOURCE = '*';

/** The user has gone on to another address, so the rest of this one's opening is dropped. */
class Overtaken extends Error {}

/** Opens the lab that the address names, as the user left it, and keeps it while they work. */
export class Navigation {
  readonly store = createStore<NavigationState>(() => ({ place: placeOf(new URL(location.href)) }));
  private readonly tab = identifyTab();
  private readonly database = new Database();
  private readonly memory = new MemoryRecords();
  private saved: SavedLab | undefined;
  private keeper: RunKeeper | undefined;
  private opening: Promise<unknown>;
  private visit = new AbortController();
  private isFirstVisit = true;

  constructor(private readonly controller: LabController) {
    controller.navigate = (address) => (location.hash = `#/${address}`);
    this.opening = Promise.allSettled([
      keepPageValues(controller.kept, this.database),
      migrateReleasedRun((url, scenario) => {
        // That version had no home page, so its bare address was the first lab's.
        if (placeOf(url).page === HOME) {
          url.hash = `#/${FIRST_LAB}`;
          if (this.store.getState().place.page === HOME) location.replace(url.hash);
        }
        return this.savedLabAt(placeOf(url), placeOf(url).page.isPrivate?.(scenario));
      }),
    ]);
  }

  /** Resolves when no lab is on its way. */
  get opened(): Promise<unknown> {
    return this.opening;
  }

  /** Goes to the address in the address bar. Resolves when that lab is on the page or has failed to open. */
  follow(): Promise<void> {
    return this.go();
  }

  /** Opens the address's own scenario. What was there is set aside. */
  startAfresh(): Promise<void> {
    return this.go((saved) => saved.replaceWith());
  }

  openVersion(version: Version): Promise<void> {
    // Whatever it was started from, it is now the run that the user wants at this address.
    const run = version.run && { ...version.run, preset: { ...version.run.preset, source: ANY_SOURCE } };
    return this.go((saved) => saved.replaceWith({ ...version, run }));
  }

  /** On the home page, takes its run as it stands to the lab's own page. Anywhere else it does nothing. */
  leaveHome({ hasDetails }: { hasDetails: boolean }): Promise<unknown> {
    const { controller, store } = this;
    const { signal } = this.visit;
    const move = async (): Promise<void> => {
      const { place: from, preset } = store.getState();
      if (from.page !== HOME || !preset) return;
      const url = new URL(`#/${FIRST_LAB}`, location.href);
      const place = placeOf(url);
      const saved = await this.savedLabAt(place);
      if (signal.aborted) return;
      this.keeper?.stop();
      history.pushState(null, '', url);
      saved.replaceWith();
      this.saved = saved;
      controller.kept.attach('lab', {}, (name, value) => saved.setValue(name, value));
      controller.store.setState({ hasDetails });
      store.setState({ place, arrival: undefined });
      this.keep(saved, preset);
    };
    return (this.opening = this.opening.then(move));
  }

  async otherVersions(): Promise<Version[]> {
    return this.saved?.otherVersions() ?? [];
  }

  private go(replace?: (saved: SavedLab) => void): Promise<void> {
    const { controller } = this;
    this.keeper?.stop();
    this.keeper = undefined;
    if (this.saved) replace?.(this.saved);
    this.saved = undefined;
    this.visit.abort(new Overtaken());
    const { signal } = (this.visit = new AbortController());
    const place = placeOf(new URL(location.href));
    controller.leave();
    controller.kept.attach('lab', {});
    this.store.setState({ place, arrival: undefined, preset: undefined });
    const screens = place.page.scenario && this.fetchScreens();
    // If the fetch fails, that is reported below, once the lab has opened.
    screens?.catch(() => {});
    const opening = this.opening
      .then(() => this.enter(place, signal))
      .then(() => screens)
      .then(
        () => (signal.aborted ? undefined : controller.reveal()),
        (error: Error) => (signal.aborted ? undefined : controller.store.setState({ notice: error.message })),
      )
      .finally(() => this.store.setState({ hasOpened: true }));
    this.opening = opening;
    return opening;
  }

  private async fetchScreens(): Promise<void> {
    this.store.setState({ screens: await import('./lab-screens.ts') });
  }

  private async enter(place: Place, signal: AbortSignal): Promise<void> {
    const { controller } = this;
    const { page, detail } = place;
    signal.throwIfAborted();
    if (!page.isForeign) controller.consent.vouchFor(() => page.scenario?.(detail));
    const isFirstVisit = this.isFirstVisit;
    this.isFirstVisit = false;
    let saved = await this.savedLabAt(place);
    // The user's work is resumed as it is, even if the built-in scenario has changed since.
    const resumesWork = !page.followsSource && saved.version.run !== undefined && hasWork(saved.version);
    signal.throwIfAborted();
    this.saved = saved;
    const source = resumesWork ? undefined : await page.scenario?.(detail);
    const isPrivate = page.isPrivate?.(source);
    if (isPrivate) {
      // This run is not stored, so the stored one is set aside. A reload would otherwise show that in its place.
      saved.replaceWith();
      saved = await this.savedLabAt(place, true);
    }
    signal.throwIfAborted();
    this.saved = saved;

    let arrival: Arrival | undefined = saved.isInherited ? 'resumed' : undefined;
    if (isFirstVisit && this.database.hasLostWrites) arrival = 'incomplete';
    const head = saved.version.run;
    const sourcePrint = source === undefined ? undefined : fingerprint(source);
    if (head && sourcePrint && head.preset.source === ANY_SOURCE) {
      saved.setRun({ ...head, preset: { ...head.preset, source: sourcePrint } });
    } else if (head && sourcePrint && head.preset.source !== sourcePrint) {
      arrival = hasWork(saved.version) ? 'sourceChanged' : undefined;
      saved.replaceWith();
    }
    controller.kept.attach('lab', saved.version.values, (name, value) => saved.setValue(name, value));
    this.store.setState({ arrival: isPrivate ? 'private' : arrival });
    if (!page.scenario) return;

    controller.store.setState(openingOf(place));
    const { run } = saved.version;
    if (run) {
      if (await this.restore(saved, run, isFirstVisit && this.tab.wasCutShort, signal)) return;
      saved.replaceWith();
      await this.enter(place, signal);
      this.store.setState({ arrival: 'unreadable' });
    } else if (source !== undefined) {
      await this.openSource(saved, source, signal);
    } else if (page.otherwise) {
      location.replace(page.otherwise);
      this.visit.abort(new Overtaken());
    } else {
      throw new Error(`Could not fetch the scenario for ${location.href}`);
    }
  }

  private async openSource(saved: SavedLab, source: unknown, signal: AbortSignal): Promise<void> {
    const before = this.runOnPage?.id;
    // If it was loaded and only the way to its moment was cut short, the lab is still worth showing.
    await this.controller.open(source, openingOptions(new URL(location.href))).catch((error: unknown) => {
      if (this.runOnPage?.id === before) throw error;
    });
    signal.throwIfAborted();
    const kept = this.runOnPage as Kept;
    const { lesson } = kept.scenario;
    this.keep(saved, {
      source: fingerprint(source),
      origin: originPrint(kept),
      lesson: lesson && fingerprint(lesson),
    });
  }

  /** False if the run cannot be read back. */
  private async restore(
    saved: SavedLab,
    head: RunHead,
    hasCrashed: boolean,
    signal: AbortSignal,
  ): Promise<boolean> {
    const { controller } = this;
    const kept = await saved.readRun(head);
    signal.throwIfAborted();
    if (!kept) return false;
    const hasCrashedReplaying = hasCrashed && head.isReplaying === true;
    const { show, endMs, pendingEdits } = hasCrashedReplaying
      ? { show: {}, endMs: 0, pendingEdits: [] }
      : head;
    saved.setRun({ ...head, isReplaying: true });
    const before = this.runOnPage;
    const failure = await controller
      .restore({ kept, show, endMs, isPlaying: false })
      .catch((error: Error) => error);
    saved.setRun({ ...head, isReplaying: false });
    signal.throwIfAborted();
    // The run is sound, and stays saved for when the user does agree to its code.
    if (failure && controller.consent.isRefusal(failure)) throw failure;
    const restored = this.runOnPage;
    if (restored?.id !== kept.id || restored === before) return false;

    controller.store.setState(({ pane }) => ({ pane: head.pane ?? pane }));
    const isAsSaved = restored.recording.steps?.length === kept.recording.steps?.length;
    this.keep(saved, head.preset, isAsSaved ? restored : undefined);
    const isWhereItWas = controller.store.getState().frame?.nowMs === show.at;
    await controller.redo(isWhereItWas ? pendingEdits : []);
    signal.throwIfAborted();
    if (hasCrashed) controller.store.setState({ rescue: hasCrashedReplaying ? 'rewound' : 'restored' });
    else if (head.isPlaying && isWhereItWas) await controller.session.play();
    return true;
  }

  private keep(saved: SavedLab, preset: Preset, alreadySaved?: Kept): void {
    this.keeper = new RunKeeper(this.controller, saved, preset, alreadySaved);
    this.store.setState({ preset });
  }

  private get runOnPage(): Kept | undefined {
    return this.controller.store.getState().frame?.kept;
  }

  private savedLabAt({ address }: Place, isPrivate = false): Promise<SavedLab> {
    return SavedLab.open(isPrivate ? this.memory : this.database, address, this.tab.ids);
  }
}
