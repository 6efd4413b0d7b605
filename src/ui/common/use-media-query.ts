import { createContext, use, useCallback, useSyncExternalStore } from 'react';

export const REDUCED_MOTION = '(prefers-reduced-motion: reduce)';

/** Answers that stand in for this device's, in a part of the page that is drawn for other viewers. */
export const MediaContext = createContext<Record<string, boolean | undefined>>({});

export function useMediaQuery(query: string): boolean {
  const subscribe = useCallback(
    (onChange: () => void) => {
      const list = matchMedia(query);
      list.addEventListener('change', onChange);
      return () => list.removeEventListener('change', onChange);
    },
    [query],
  );
  const matches = useSyncExternalStore(subscribe, () => matchMedia(query).matches);
  return use(MediaContext)[query] ?? matches;
}

export function useReducedMotion(): boolean {
  return useMediaQuery(REDUCED_MOTION);
}
