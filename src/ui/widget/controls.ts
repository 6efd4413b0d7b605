import type { View } from '../app/view.ts';

export const FAULT_CONTROLS = ['kill', 'pause', 'cut', 'hotkey', 'more'];
export const LESSON_CONTROLS = 'playback open';

/**
 * The controls that the author named. Failing that, a picture that has buttons of its own gets no faults
 * beside them, and a panel gets no caption, as that tells of the whole view.
 */
export function controlsOf(named: string | undefined, view?: View, panel?: string): string[] {
  const usual = [!view?.Actions && 'kill pause cut hotkey', !panel && 'narration', 'playback open'];
  return (named ?? usual.filter(Boolean).join(' ')).split(/[\s,]+/);
}
