import type { LabController } from '../state/controller.ts';
import type { Settings } from './settings.ts';

/**
 * Opens a scenario as the widget's author has asked. For a reader who wants no motion, an interval
 * opens still, on its last picture, and Play runs it once.
 */
export async function openFigure(
  controller: LabController,
  source: unknown,
  { view, at, from, to, loop, paused }: Settings,
  signal?: AbortSignal,
): Promise<void> {
  if (!(from ?? to) && !loop) return controller.open(source, { show: { view, at }, isPaused: paused });
  const { session } = controller;
  const noMotion = matchMedia('(prefers-reduced-motion: reduce)');
  // A link has a moment of its own, which need not lie in the interval.
  await controller.open(source, { show: { view, at: at ?? '0' }, isPaused: true });
  const { fromMs, toMs, hasEnd } = await session.limitPlayback({ from, to, loop });
  const limitToInterval = async (): Promise<void> => {
    await session.limitPlayback({
      from,
      to: hasEnd ? String(toMs) : undefined,
      loop: loop && !noMotion.matches,
    });
    if (noMotion.matches) await session.pause();
  };
  noMotion.addEventListener('change', () => controller.attempt(limitToInterval()), { signal });
  await limitToInterval();
  if (at) return;
  await controller.drawn(session.seek(noMotion.matches && hasEnd && !paused ? toMs : fromMs));
  if (!paused && !noMotion.matches) await controller.drawn(session.play());
}
