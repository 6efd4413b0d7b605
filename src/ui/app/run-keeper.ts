import type { KeptRun, LabController } from '../state/controller.ts';

interface Stored {
  url: string;
  run: KeptRun;
  /** Otherwise the tab crashed. */
  hasLeft: boolean;
}

const STORAGE_KEY = 'redscope.run';
/** In Chromium a worker that runs out of memory takes its page with it, and no event comes first. */
const SAVE_EVERY_MS = 1000;

/** Holds the page's run in the tab's storage, for a reload to bring back. */
export class RunKeeper {
  /** The address that the running lab belongs to. */
  private url: string | undefined;

  constructor(private readonly controller: LabController) {
    let saved: unknown;
    addEventListener('pagehide', () => this.save(true));
    setInterval(() => {
      const state = controller.store.getState();
      if (state !== saved && this.save(false)) saved = state;
    }, SAVE_EVERY_MS);
  }

  /** What was stored for this address. Nothing more is, until `keep`. */
  take(): Stored | undefined {
    this.url = undefined;
    const stored = withStorage((storage) => {
      const json = storage.getItem(STORAGE_KEY);
      storage.removeItem(STORAGE_KEY);
      return JSON.parse(json ?? 'null') as Stored | null;
    });
    return stored?.url === location.href ? stored : undefined;
  }

  keep(): void {
    this.url = location.href;
  }

  /** False while there is nothing to save. */
  private save(hasLeft: boolean): boolean {
    const {
      url,
      controller: { run },
    } = this;
    if (!run || url === undefined) return false;
    const stored: Stored = { url, run: { ...run, isPlaying: run.isPlaying && hasLeft }, hasLeft };
    withStorage((storage) => storage.setItem(STORAGE_KEY, JSON.stringify(stored)));
    return true;
  }
}

/** Storage may be forbidden or full, and the lab works without it. */
function withStorage<T>(work: (storage: Storage) => T): T | undefined {
  try {
    return work(sessionStorage);
  } catch {
    return undefined;
  }
}
