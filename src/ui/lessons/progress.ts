import { useStore } from 'zustand';
import { localStore } from '../storage/local-store.ts';

/** The lessons that this browser has followed to their last caption, in any tab. */
const progress = localStore<{ done: string[] }>('redscope.progress', { done: [] }, (stored, held) => ({
  done: [...new Set([...(stored.done ?? []), ...held.done])],
}));

export function useFinishedLessons(): string[] {
  return useStore(progress, ({ done }) => done);
}

export function finishLesson(id: string): void {
  progress.setState(({ done }) => ({ done: [...new Set([...done, id])] }));
}
