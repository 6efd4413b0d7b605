import { type ReactElement, useMemo } from 'react';
import type { Caption, Lesson } from '../../lab/lesson/schema.ts';
import { ActionBar } from '../actions/action-bar.tsx';
import { Boundary } from '../app/boundary.tsx';
import { BarePane, PaneSwitch } from '../app/side.tsx';
import { VIEWS } from '../app/views.ts';
import type { WidgetProps } from '../app/widget.tsx';
import WhyNoFailover from '../diagnosis/why-no-failover.tsx';
import LessonCard from '../lessons/lesson-card.tsx';
import { isCommand, stagingOf } from '../lessons/staging.ts';
import { useIsNarrow } from '../lessons/use-is-narrow.ts';
import { PanelContext } from '../picture/part.tsx';
import { useFrame, useLab } from '../state/hooks.ts';
import { usePreferences } from '../state/preferences.ts';
import { useNotice } from '../state/use-notice.ts';
import { CardRoom } from './card-room.tsx';
import { controlsOf, FAULT_CONTROLS, LESSON_CONTROLS } from './controls.ts';
import { type Heights, heightsOf, heightStyle } from './figures.ts';
import { Picture } from './picture.tsx';
import { PlaybackBar } from './playback-bar.tsx';
import { Steady } from './steady.tsx';
import { Toolbar } from './toolbar.tsx';
import './lesson-figure.css';

const PANE_PX = 170;
const TOOLBAR_PX = 48;
/** A step that needs more than this gets it for itself alone, or every other step would be stretched beyond a screen. */
const MOST_RESERVED_PX = 720;

const Faults = (): ReactElement => <ActionBar isBrief />;

/** Enough for the picture, the pane and the buttons of every step, so that the card beneath them stays where it is. */
function roomFor(captions: readonly Caption[], hasRoomForBoth: boolean): Heights {
  const needs = captions.map(({ try: suggestions }, index) => {
    const { view, panel, sharding, showsPane, showsActions } = stagingOf(
      captions.slice(0, index + 1),
      hasRoomForBoth,
    );
    const hasPane = hasRoomForBoth && (showsPane || suggestions?.some(isCommand));
    const part = sharding?.schemes?.length === 1 ? sharding.schemes[0] : panel;
    return heightsOf(view, part).map((px) => px + (hasPane ? PANE_PX : 0) + (showsActions ? TOOLBAR_PX : 0));
  });
  const mostOf = (side: number): number =>
    Math.max(0, ...needs.map((need) => need[side]).filter((px) => px <= MOST_RESERVED_PX));
  return [mostOf(0), mostOf(1)];
}

/** A lesson in a widget: the stage as each caption sets it, and the card beneath. */
export default function LessonFigure({ settings, labUrl }: WidgetProps): ReactElement {
  const language = usePreferences((all) => all.language);
  const lesson = useFrame(({ scenario }) => scenario.lesson) as Lesson;
  const view = useLab((state) => state.view);
  const panel = useLab((state) => state.panel);
  const isRing = view === 'sharding';
  const schemes = useLab(({ sharding }) => sharding?.schemes);
  const showsPane = useLab((state) => state.showsPane === true) && !isRing;
  const showsActions = useLab((state) => state.showsActions === true) && !isRing;
  const notice = useNotice();
  const isNarrow = useIsNarrow();
  const room = useMemo(() => roomFor(lesson.captions, !isNarrow), [lesson, isNarrow]);
  const controls = controlsOf(settings.controls ?? LESSON_CONTROLS);
  const hasFaults = FAULT_CONTROLS.some((name) => controls.includes(name));
  const Actions = VIEWS.find(({ id }) => id === view)?.Actions ?? (hasFaults ? undefined : Faults);
  const heights = heightsOf(view, schemes?.length === 1 ? schemes[0] : panel);
  return (
    <>
      <Steady className="widget-main" subject={JSON.stringify([view, panel, schemes, controls, language])}>
        <div
          className="widget-lesson-stage"
          style={{ ...heightStyle(room, 'room'), ['--pane-height' as string]: `${PANE_PX}px` }}
        >
          <div>
            <Boundary>
              <Toolbar controls={isRing ? [] : controls} Actions={showsActions ? Actions : undefined} />
            </Boundary>
            <div className="widget-stage" style={heightStyle(heights)} hidden={showsPane && isNarrow}>
              <PanelContext value={panel}>
                <Picture controls={showsActions ? [...controls, 'cut'] : controls} />
              </PanelContext>
            </div>
            {showsPane && <BarePane />}
          </div>
        </div>
        {controls.includes('why') && (
          <Boundary>
            <WhyNoFailover />
          </Boundary>
        )}
        {notice && (
          <p className="widget-notice" role="status">
            {notice}
          </p>
        )}
        <PlaybackBar controls={controls} labUrl={labUrl} isSlim>
          {!isRing && <PaneSwitch />}
        </PlaybackBar>
      </Steady>
      <Steady className="widget-card" subject={language}>
        <CardRoom key={language} lesson={lesson} />
        <LessonCard />
      </Steady>
    </>
  );
}
