import { lazy, type ReactElement } from 'react';
import type { Caption } from '../../../lab/lesson/schema.ts';
import { Boundary } from '../../app/boundary.tsx';
import { BarePane } from '../../app/side.tsx';
import { ViewPanel } from '../../app/view-panel.tsx';
import { formatClock, formatSpeed } from '../../common/format.ts';
import { MediaContext, REDUCED_MOTION } from '../../common/use-media-query.ts';
import { Prose, ValuesContext } from '../../lessons/prose.tsx';
import { Answer } from '../../lessons/question.tsx';
import { LESSON_TEXT } from '../../lessons/text.ts';
import { partsOf } from '../../lessons/words.ts';
import { useFrame, useLab, useProbe } from '../../state/hooks.ts';
import { usePreferences } from '../../state/preferences.ts';
import { useText } from '../../text/text.ts';
import { useSystemTheme } from '../../theme/use-system-theme.ts';
import './figure.css';

const Sharding = lazy(() => import('../../sharding/sharding.tsx'));

const MOVING = { [REDUCED_MOTION]: false };
/** The ring has no run, and moves by the browser's own timers. A clip shows where they end. */
const STILL = { [REDUCED_MOTION]: true };

/** What a frame of a clip shows: the picture, its caption and the time. In a lesson, `step` is the caption's index. */
export function Figure({ step }: { step: number | undefined }): ReactElement {
  const { theme, language } = usePreferences((all) => all);
  const systemTheme = useSystemTheme();
  const lesson = useFrame(({ scenario }) => scenario.lesson);
  const caption = lesson?.captions[step ?? 0];
  const isSharding = useLab(({ view }) => view === 'sharding');
  const hasPane = useLab(({ showsPane }) => showsPane === true) && !isSharding;
  return (
    <div
      className="redscope figure"
      data-theme={theme ?? systemTheme}
      lang={language === 'zh' ? 'zh-Hans' : 'en'}
    >
      <MediaContext value={isSharding ? STILL : MOVING}>
        <Boundary key={String(isSharding)}>
          {isSharding ? <Sharding /> : <ViewPanel hasDetails={false} />}
        </Boundary>
        {hasPane && <BarePane />}
        {lesson && (
          <h2 className="figure-title">
            <Prose words={lesson.title} />
          </h2>
        )}
        {!isSharding && <Clock />}
        {caption && <LessonCaption caption={caption} step={step ?? 0} />}
      </MediaContext>
    </div>
  );
}

function Clock(): ReactElement {
  const language = usePreferences((all) => all.language);
  const { nowMs, playback } = useFrame((frame) => frame);
  const isRealTime = playback.state !== 'playing' || Math.abs(playback.speed - 1) < 0.05;
  return (
    <p className="figure-clock">
      {!isRealTime && <span className="muted">{formatSpeed(playback.speed, language)}</span>}
      <b>{formatClock(nowMs)}</b>
    </p>
  );
}

function LessonCaption({ caption, step }: { caption: Caption; step: number }): ReactElement {
  const text = useText(LESSON_TEXT);
  const cues = useProbe('cues', {});
  const asked = useFrame(({ scenario }) => scenario.lesson?.captions[step - 1]?.ask);
  const lists = [
    { title: undefined, items: caption.ask?.choices.map((choice) => partsOf(choice).say) },
    { title: text.remember, items: caption.remember },
    { title: text.production, items: caption.production },
  ];
  return (
    <div className="figure-lesson">
      {asked && (
        <ValuesContext value={cues?.[step - 1]?.values}>
          <Answer question={asked} chosen={undefined} />
        </ValuesContext>
      )}
      <ValuesContext value={cues?.[step]?.values}>
        <p>
          <Prose words={caption.say} />
        </p>
        {lists.map(
          ({ title, items }, place) =>
            items && (
              <ol key={place}>
                {title && <b>{title}</b>}
                {items.map((words, index) => (
                  <li key={index}>
                    <Prose words={words} />
                  </li>
                ))}
              </ol>
            ),
        )}
      </ValuesContext>
    </div>
  );
}
