import { createElement, type CSSProperties, type ReactElement, useEffect, useState } from 'react';
import type { LabEvent } from '../lab/history/events.ts';
import type { ScenarioInput } from '../lab/scenario/schema.ts';
import type { PageLab } from '../lab/api.ts';
import type { RedscopeLabElement } from './embed.ts';

export interface RedscopeLabProps {
  /** An object, YAML or JSON text, or a link. Changing it starts a new lab. */
  scenario?: ScenarioInput | string;
  lesson?: string;
  view?: string;
  controls?: string;
  /** Milliseconds, or a duration such as `12s`. */
  at?: number | string;
  paused?: boolean;
  eager?: boolean;
  theme?: 'light' | 'dark';
  lang?: string;
  labUrl?: string;
  className?: string;
  style?: CSSProperties;
  onReady?: (lab: PageLab) => void;
  onEvent?: (event: LabEvent) => void;
}

/** `<redscope-lab>` for React. It renders on a server too, where it only holds its place. */
export function RedscopeLab({
  scenario,
  paused,
  eager,
  labUrl,
  style,
  onReady,
  onEvent,
  ...attributes
}: RedscopeLabProps): ReactElement {
  const [element, setElement] = useState<RedscopeLabElement | null>(null);
  const source = typeof scenario === 'object' ? JSON.stringify(scenario) : scenario;
  const key = `${attributes.lesson}/${source}`;
  useEffect(() => {
    void import('redscope/embed');
  }, []);
  useEffect(() => {
    const listening = new AbortController();
    element?.addEventListener('ready', () => element.lab && onReady?.(element.lab), listening);
    element?.addEventListener(
      'labevent',
      (event) => onEvent?.((event as CustomEvent<LabEvent>).detail),
      listening,
    );
    return () => listening.abort();
  }, [element, onReady, onEvent]);
  return createElement('redscope-lab', {
    ...attributes,
    key,
    ref: setElement,
    scenario: source,
    paused: paused ? '' : undefined,
    eager: eager ? '' : undefined,
    'lab-url': labUrl,
    style: { display: 'block', height: 600, ...style },
  });
}
