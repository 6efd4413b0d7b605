import type { PageLab } from '../lab/api.ts';
import { LabController } from '../ui/state/controller.ts';
import { pageLabOf } from '../ui/state/page-api.ts';
import { openFigure } from '../ui/widget/open-figure.ts';
import type { Settings } from '../ui/widget/settings.ts';
import type { WidgetText } from '../ui/widget/text.ts';
import { withFiles } from './files-for-worker.ts';
import { fetchScenario, type Source } from './scenario-source.ts';
import type { FetchEngine } from './fetch-engine.ts';

/** What a widget asks for. It is read when the lab starts, as the attributes may change until then. */
interface Setup {
  source: Source;
  settings: Settings;
  text: WidgetText;
}

/** A widget's lab. Its code is fetched and its worker started only when something needs them, which a ring never does. */
export class WidgetLab {
  readonly controller = new LabController(() => withFiles(this.makeWorker()));
  private makeWorker!: () => Worker;
  private starting: Promise<void> | undefined;
  private isPauseWanted = false;

  constructor(
    private readonly readSetup: () => Setup,
    private readonly fetchEngine: FetchEngine,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => this.controller.close());
  }

  get hasStarted(): boolean {
    return this.starting !== undefined;
  }

  start(): Promise<void> {
    return (this.starting ??= this.open(this.readSetup()));
  }

  /** Any call but `pause` starts the lab. */
  pageLab(): PageLab {
    if (this.hasStarted) return pageLabOf(this.controller);
    const lab = pageLabOf(this.controller, () => this.start());
    const pause = async (): Promise<void> => {
      this.isPauseWanted = true;
      if (this.hasStarted) await lab.pause();
    };
    return { ...lab, pause };
  }

  private async open({ source, settings, text }: Setup): Promise<void> {
    const { controller, signal } = this;
    const open = (scenario: unknown): Promise<void> =>
      openFigure(
        controller,
        scenario,
        { ...settings, paused: settings.paused || this.isPauseWanted },
        signal,
      );
    const loading = Promise.all([this.fetchEngine(), import('./lab-styles.ts')]).then(
      ([makeWorker]) => (this.makeWorker = makeWorker),
    );
    if ('read' in source && !source.isForeign) controller.consent.vouchFor(source.read);
    if ('read' in source) return open((await Promise.all([source.read(), loading]))[0]);
    try {
      const [bytes] = await Promise.all([fetchScenario(source.src, signal, text), loading]);
      await open(await controller.session.decodeFile(bytes));
    } catch (error) {
      // With a frame, the file was good, and the fault is in the element's other attributes.
      if (controller.store.getState().frame) throw error;
      throw new Error(text.notLoaded(source.src, (error as Error).message), { cause: error });
    }
  }
}
