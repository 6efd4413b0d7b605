import type { ReactElement } from 'react';
import { useController, useLab } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';
import './presenter.css';

const TEXT = defineText({
  en: { leave: 'Stop presenting', previous: 'Previous event', next: 'Next event' },
  zh: { leave: '退出演示', previous: '上一个事件', next: '下一个事件' },
});

/** While this is on the page, presenter.css lays the lab out for a projector. */
export default function Presenter({ hasTimeline }: { hasTimeline: boolean }): ReactElement {
  const text = useText(TEXT);
  const { store } = useController();
  const isLesson = useLab(({ frame }) => frame?.scenario.lesson !== undefined);
  // With no captions to turn, a clicker works the timeline's own buttons.
  const press = (key: string): void =>
    document.querySelector<HTMLElement>(`[aria-keyshortcuts="${key}"]`)?.click();
  return (
    <div className="presenter">
      {hasTimeline && !isLesson && (
        <>
          <button className="button" aria-keyshortcuts="ArrowLeft ArrowUp PageUp" onClick={() => press(',')}>
            {text.previous}
          </button>
          <button
            className="button"
            aria-keyshortcuts="ArrowRight ArrowDown PageDown"
            onClick={() => press('.')}
          >
            {text.next}
          </button>
        </>
      )}
      <button
        className="button quiet"
        aria-keyshortcuts="Escape"
        onClick={() => store.setState({ isPresenting: false })}
      >
        {text.leave}
      </button>
    </div>
  );
}
