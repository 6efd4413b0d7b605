import { type ReactElement, useCallback, useState } from 'react';
import { Boundary } from '../app/boundary.tsx';
import { FaultNotice } from '../app/fault-notice.tsx';
import { Starting } from '../app/starting.tsx';
import { VIEWS } from '../app/views.ts';
import { formatClock } from '../common/format.ts';
import { useMediaQuery } from '../common/use-media-query.ts';
import { Prose } from '../lessons/prose.tsx';
import { Narration } from '../narration/narration.tsx';
import { Caption } from '../picture/caption.tsx';
import { PicturePanel } from '../picture/picture-panel.tsx';
import { Stage } from '../stage/stage.tsx';
import { LabContext, useController, useFrame, useLab } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { Timeline } from '../timeline/timeline.tsx';
import { PictureLab } from './picture-lab.ts';
import { CHALLENGE_TEXT } from './text.ts';
import { useAttempt, useAttemptState } from './use-attempt.ts';

/** The answer's run, in the view that the challenge asks for. Nothing can be done to it by hand. */
export function RunPicture({ labUrl }: { labUrl: string }): ReactElement {
  const surrounding = useController();
  const attempt = useAttempt();
  const [lab, setLab] = useState<PictureLab>();
  const start = useCallback(
    (box: HTMLDivElement) => {
      const wanted = VIEWS.find(({ id }) => id === surrounding.store.getState().view);
      const view = wanted && (wanted.isFor?.(attempt.briefing.given) ?? true) ? wanted.id : VIEWS[0].id;
      const started = new PictureLab(surrounding.another(), attempt, view);
      // Below the fold of a phone or a long page, the run waits to be seen.
      const observer = new IntersectionObserver((entries) =>
        started.controller.frames.setWatched(entries[entries.length - 1].isIntersecting),
      );
      observer.observe(box);
      setLab(started);
      return () => {
        observer.disconnect();
        started.close();
      };
    },
    [surrounding, attempt],
  );
  return (
    <div className="challenge-picture" ref={start}>
      {lab && (
        <LabContext value={lab.controller}>
          <Run labUrl={labUrl} />
        </LabContext>
      )}
    </div>
  );
}

function Run({ labUrl }: { labUrl: string }): ReactElement {
  const text = useText(CHALLENGE_TEXT);
  const controller = useController();
  const kept = useLab((state) => state.frame?.kept);
  const fault = useLab((state) => state.frame?.playback.fault);
  const { Component = Stage } = useLab((state) => VIEWS.find(({ id }) => id === state.view) ?? VIEWS[0]);
  const isRefused = useAttemptState(({ reading }) => !reading.scenario);
  const isCramped = useMediaQuery('(width < 900px) or (height < 860px)');
  if (!kept) return <Starting />;
  const { seed = 0, load, app } = kept.scenario;
  const openLab = async (): Promise<void> => {
    const link = await controller.session.link({ ...controller.shown(), details: true });
    if (labUrl) window.open(labUrl + link, '_blank', 'noopener');
    else location.hash = link;
  };
  return (
    <>
      <PicturePanel
        label={isRefused ? text.earlierPicture : text.picture(seed)}
        actions={
          <button className="button quiet" onClick={() => controller.attempt(openLab())}>
            {text.openLab}
          </button>
        }
        caption={<RunCaption />}
      >
        <Boundary key={kept.id}>
          <Component />
        </Boundary>
      </PicturePanel>
      <Timeline isSlim={isCramped || !(load ?? app)} />
      {fault && <FaultNotice fault={fault} labUrl={labUrl || undefined} />}
    </>
  );
}

function RunCaption(): ReactElement {
  const text = useText(CHALLENGE_TEXT);
  const { requirements } = useAttempt().briefing;
  const focus = useAttemptState((state) => state.focus);
  const hasPassed = useAttemptState(
    ({ check }) => check?.verdicts.find(({ seed }) => seed === focus?.seed)?.passed,
  );
  const isAtFocus = useFrame(({ nowMs, scenario }) => nowMs === focus?.atMs && scenario.seed === focus.seed);
  const hasNews = useFrame(({ events, nowMs }) => events.some(({ atMs }) => atMs <= nowMs));
  if (isAtFocus && focus?.requirement !== undefined)
    return (
      <Caption tone="fault">
        {text.failsAt(formatClock(focus.atMs, 1))}
        “<Prose words={requirements[focus.requirement]} />”
      </Caption>
    );
  if (isAtFocus && hasPassed) return <Caption tone="recovery">{text.endsWell}</Caption>;
  return hasNews ? <Narration /> : <Caption tone="plain">{text.calm}</Caption>;
}
