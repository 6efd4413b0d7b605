import { createElement, type CSSProperties, type ReactElement, useEffect, useState } from 'react';
import type { LabEvent } from '../lab/history/events.ts';
import type { ScenarioInput } from '../lab/scenario/schema.ts';
import type { PageLab } from '../lab/api.ts';
import type { RedscopeLabElement } from './element.ts';
import { USUAL_HEIGHT_PX } from './usual-height.ts';

export interface RedscopeLabProps {
  /** An object, YAML or JSON text, or a link. Changing it starts a new lab. */
  scenario?: ScenarioInput | string;
  /** The URL of a scenario file. */
  src?: string;
  lesson?: string;
  challenge?: string;
  view?: string;
  /** One part of the view, to show alone. */
  panel?: string;
  controls?: string;
  /** Milliseconds, or a duration such as `12s`. */
  at?: number | string;
  from?: number | string;
  to?: number | string;
  loop?: boolean;
  paused?: boolean;
  eager?: boolean;
  theme?: 'light' | 'dark';
  lang?: string;
  labUrl?: string;
  className?: string;
  style?: CSSProperties;
  onReady?: (lab: PageLab) => void;
  onEvent?: (event: LabEvent) => void;
  onError?: (message: string) => void;
}

/** `<redscope-lab>` for React. It renders on a server too, where it only holds its place. */
export function RedscopeLab({
  scenario,
  loop,
  paused,
  eager,
  labUrl,
  style,
  onReady,
  onEvent,
  onError,
  ...attributes
}: RedscopeLabProps): ReactElement {
  const [element, setElement] = useState<RedscopeLabElement | null>(null);
  const source = typeof scenario === 'object' ? JSON.stringify(scenario) : scenario;
  const [isDefined, setDefined] = useState(false);
  useEffect(() => {
    void import('redscope/embed').then(() => setDefined(true));
  }, []);
  useEffect(() => {
    const listening = new AbortController();
    element?.addEventListener('ready', () => element.lab && onReady?.(element.lab), listening);
    element?.addEventListener(
      'labevent',
      (event) => onEvent?.((event as CustomEvent<LabEvent>).detail),
      listening,
    );
    element?.addEventListener(
      'error',
      (event: Event) => onError?.((event as CustomEvent<string>).detail),
      listening,
    );
    return () => listening.abort();
  }, [element, onReady, onEvent, onError]);
  return createElement('redscope-lab', {
    ...attributes,
    key: `${attributes.lesson}/${source}`,
    ref: setElement,
    scenario: source,
    loop: loop ? '' : undefined,
    paused: paused ? '' : undefined,
    eager: eager ? '' : undefined,
    'lab-url': labUrl,
    style: { display: 'block', height: isDefined ? undefined : USUAL_HEIGHT_PX, ...style },
  });
}
