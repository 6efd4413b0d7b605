import { type Dispatch, type SetStateAction, useCallback, useState } from 'react';
import { useStore } from 'zustand';
import { useController } from '../state/hooks.ts';
import type { Scope } from './kept-values.ts';

/** Like `useState`, for a JSON value that outlasts its component, a visit to another page and a reload. */
export function useKept<T>(name: string, initial: T, scope: Scope = 'lab'): [T, Dispatch<SetStateAction<T>>] {
  const { kept } = useController();
  const [fallback] = useState(initial);
  const value = useStore(kept.store, (all) => all[scope][name] as T | undefined);
  const setValue = useCallback(
    (next: SetStateAction<T>): void => {
      const before = kept.get<T>(name, scope) ?? fallback;
      kept.set(name, typeof next === 'function' ? (next as (before: T) => T)(before) : next, scope);
    },
    [kept, name, scope, fallback],
  );
  return [value ?? fallback, setValue];
}
