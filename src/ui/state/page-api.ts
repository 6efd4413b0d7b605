import type { Lab } from '../../lab/api.ts';
import type { ScenarioInput } from '../../lab/scenario/schema.ts';
import type { PlainReply } from '../../redis/protocol/plain.ts';
import type { LabController } from './controller.ts';

/** The Lab API of a page or a widget. Each call that moves the lab resolves once its frame is drawn. */
export interface PageLab extends Lab {
  /** Leaves the lab paused at time 0. A scenario that is refused leaves it as it was. */
  load(scenario: ScenarioInput | string): Promise<void>;
  play(): Promise<void>;
  pause(): Promise<void>;
  seek(ms: number): Promise<void>;
  /** `#/run/…`, which opens this run at this moment when put after the address of the lab page. */
  link(): Promise<string>;
  /** Switches to a view, such as `votes`. */
  show(view: string): Promise<void>;
  /** Virtual time per real time. */
  setSpeed(speed: number | 'auto'): Promise<void>;
}

export function pageLabOf(controller: LabController): PageLab {
  return {
    load: (scenario) => controller.load(scenario),
    do: (action) => controller.drawn(controller.session.do(action)),
    advance: (ms) => controller.drawn(controller.session.advance(ms)),
    command: (node, args) => controller.drawn<PlainReply>(controller.session.command(node, args)),
    play: () => controller.drawn(controller.session.play()),
    pause: () => controller.drawn(controller.session.pause()),
    seek: (ms) => controller.drawn(controller.session.seek(ms)),
    setSpeed: (speed) => controller.drawn(controller.session.setSpeed(speed)),
    now: () => controller.session.now(),
    nodes: () => controller.session.nodes(),
    logs: () => controller.session.logs(),
    digest: () => controller.session.digest(),
    link: () => controller.session.link(controller.shown()),
    show: (view) => controller.drawn(Promise.resolve(controller.store.setState({ view }))),
    recording: () => controller.session.recording(),
  };
}
