import { useLayoutEffect } from 'react';
import { useController } from '../state/hooks.ts';

/** A Suspense fallback that draws nothing, but keeps the Lab API's calls waiting until the real thing is drawn. */
export function Loading(): null {
  const controller = useController();
  useLayoutEffect(() => controller.frames.holdDrawing(), [controller]);
  return null;
}
