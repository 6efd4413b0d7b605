import { type ReactElement, useState } from 'react';
import { formatClock, formatDuration, formatSpeed } from '../common/format.ts';
import { useController, useFrame, useNow } from '../state/hooks.ts';
import { usePreferences } from '../state/preferences.ts';
import { useText } from '../text/text.ts';
import { IconButton, PlayButton, StartAgainButton, useIsPlayAwaited } from './buttons.tsx';
import { Findings } from './findings.tsx';
import { TIMELINE_TEXT } from './text.ts';

/** Longer than Sentinel's ban on retrying, the longest wait that ends in news. */
const NEXT_EVENT_WITHIN_MS = 400_000;
const SLOWEST_EXPONENT = -4;
const FASTEST_EXPONENT = 3;

interface ControlsProps {
  /** It has buttons only to start again and to play. The keys for the events still work. */
  isSlim?: boolean;
  /** The run's findings, and the way back to the present, stand at its end. */
  hasFindings?: boolean;
}

export function Controls({ isSlim = false, hasFindings = !isSlim }: ControlsProps): ReactElement {
  const text = useText(TIMELINE_TEXT);
  const controller = useController();
  const { session, store } = controller;
  // The moment and the steps from which Next event last found nothing. It says so until either changes.
  const [lastSearch, setLastSearch] = useState<{ nowMs: number; kept: unknown }>();
  const isNothingAhead = useFrame(
    ({ nowMs, kept }) => lastSearch?.nowMs === nowMs && lastSearch.kept === kept,
  );
  const toNext = async (): Promise<void> => {
    const [, isFound] = await controller.drawn(
      Promise.all([session.pause(), session.seekNextEvent(NEXT_EVENT_WITHIN_MS)]),
    );
    setLastSearch(isFound ? undefined : store.getState().frame);
  };
  return (
    <div className="timeline-controls">
      <StartAgainButton />
      <IconButton
        icon="previous"
        label={text.previous}
        shortcut=","
        isHidden={isSlim}
        onClick={() => controller.attempt(session.seekPreviousEvent())}
      />
      <PlayButton />
      <IconButton
        icon="next"
        label={text.next}
        shortcut="."
        isHidden={isSlim}
        onClick={() => controller.attempt(toNext())}
      />
      <Clock />
      <SpeedControl isSlim={isSlim} />
      <Remark isNothingAhead={isNothingAhead} hasFindings={hasFindings} />
    </div>
  );
}

function Clock(): ReactElement {
  const isSlow = useFrame(({ playback }) => playback.state === 'playing' && playback.speed < 0.01);
  return (
    <span className="timeline-clock" role="timer">
      {formatClock(useNow(100), isSlow ? 5 : 3)}
    </span>
  );
}

function SpeedControl({ isSlim }: { isSlim: boolean }): ReactElement {
  const text = useText(TIMELINE_TEXT);
  const controller = useController();
  const isAuto = useFrame(({ playback }) => playback.setting === 'auto');
  const exponent = useFrame(({ playback }) => Math.round(Math.log10(playback.speed) * 10) / 10);
  const setSpeed = (speed: number | 'auto'): void => controller.attempt(controller.session.setSpeed(speed));
  const language = usePreferences((preferences) => preferences.language);
  // Auto slows down for as long as a message takes, which can be slower than the slider goes.
  const label = exponent < SLOWEST_EXPONENT ? text.slowest : formatSpeed(10 ** exponent, language);
  const isPaused = useFrame(({ playback }) => playback.state !== 'playing');
  const pausedLabel = useIsPlayAwaited() ? <b>{text.pressPlay}</b> : text.paused;
  if (isSlim)
    return (
      <span className="timeline-pace muted">
        {isPaused ? pausedLabel : exponent === 0 ? text.realTime : label}
      </span>
    );
  return (
    <span className="timeline-speed">
      <button
        className="button"
        aria-pressed={isAuto}
        title={text.autoHint}
        onClick={() => setSpeed(isAuto ? 1 : 'auto')}
      >
        {text.auto}
      </button>
      <input
        type="range"
        aria-label={text.speed}
        aria-valuetext={label}
        min={SLOWEST_EXPONENT}
        max={FASTEST_EXPONENT}
        step={0.1}
        value={Math.max(SLOWEST_EXPONENT, exponent)}
        onChange={({ target }) => setSpeed(10 ** target.valueAsNumber)}
      />
      <span>{label}</span>
    </span>
  );
}

/** The one thing most worth knowing about playback just now. */
function Remark({
  isNothingAhead,
  hasFindings,
}: {
  isNothingAhead: boolean;
  hasFindings: boolean;
}): ReactElement | null {
  const text = useText(TIMELINE_TEXT);
  const controller = useController();
  const job = useFrame(({ playback }) => playback.job);
  const isBehind = useFrame(({ playback }) => playback.isBehind);
  const presentMs = useFrame(({ nowMs, endMs }) => (nowMs < endMs ? endMs : undefined));
  if (job) {
    return (
      <span className="timeline-remark">
        <label>
          {text.jobs[job.kind]} <progress value={job.share} />
        </label>
        <button className="button" onClick={() => controller.attempt(controller.session.cancel())}>
          {text.cancel}
        </button>
      </span>
    );
  }
  return (
    <span className="timeline-remark">
      {isBehind && (
        <span className="toned" data-tone="suspicion">
          {text.behind}
        </span>
      )}
      {isNothingAhead && (
        <span role="status" className="muted">
          {text.calm(formatDuration(NEXT_EVENT_WITHIN_MS))}
        </span>
      )}
      {hasFindings && <Findings />}
      {hasFindings && presentMs !== undefined && (
        <button
          className="button"
          title={text.past}
          onClick={() => controller.attempt(controller.session.seek(presentMs))}
        >
          {text.toPresent}
        </button>
      )}
    </span>
  );
}
