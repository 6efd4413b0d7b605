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
  /** Virtual time per real time. */
  setSpeed(speed: number | 'auto'): Promise<void>;
}

export function pageLabOf(controller: LabController): PageLab {
  const { session } = controller;
  return {
    load: (scenario) => controller.load(scenario),
    do: (action) => controller.drawn(session.do(action)),
    advance: (ms) => controller.drawn(session.advance(ms)),
    command: (node, args) => controller.drawn<PlainReply>(session.command(node, args)),
    play: () => controller.drawn(session.play()),
    pause: () => controller.drawn(session.pause()),
    seek: (ms) => controller.drawn(session.seek(ms)),
    setSpeed: (speed) => controller.drawn(session.setSpeed(speed)),
    now: () => session.now(),
    nodes: () => session.nodes(),
    logs: () => session.logs(),
    digest: () => session.digest(),
    recording: () => session.recording(),
  };
}
