import { PRESETS } from '../lessons/presets.ts';
import { LARGEST_FILE_BYTES } from '../shared/file-limit.ts';
import { VIEWS } from '../ui/app/views.ts';
import type { WidgetText } from '../ui/widget/text.ts';
import type { RedscopeLabElement } from './element.ts';

/** Where the element's own scenario is, if it has one. Code in a foreign one, as in any `src`, waits for a click. */
export type Source = { src: string } | { read: () => unknown; isForeign?: boolean };

export function sourceOf(element: RedscopeLabElement): Source | undefined {
  const [challenge, lesson, src] = ['challenge', 'lesson', 'src'].map((name) => element.getAttribute(name));
  if (challenge !== null)
    return { read: async () => (await import('../lessons/challenges.ts')).challengeSource(challenge) };
  if (lesson !== null)
    return { read: async () => (await import('../lessons/course.ts')).lessonSource(lesson) };
  if (src) return { src };
  const given = element.scenario ?? (element.getAttribute('scenario') || textOfScriptIn(element));
  return given ? { read: () => given, isForeign: true } : undefined;
}

/** The lab that a view needs, for an element that has no scenario. */
export function presetFor(view: string | undefined): Source {
  return { read: () => VIEWS.find(({ id }) => id === view)?.scenario?.() ?? PRESETS.sentinel };
}

function textOfScriptIn(element: HTMLElement): string | undefined {
  const script = element.querySelector('script')?.textContent;
  const indent = /^[ \t]*(?=\S)/m.exec(script ?? '')?.[0] ?? '';
  return script?.replace(new RegExp(`^${indent}`, 'gm'), '');
}

/** Rejects with a sentence that says why not. */
export async function fetchScenario(
  url: string,
  signal: AbortSignal,
  text: WidgetText,
): Promise<Uint8Array<ArrayBuffer>> {
  const fail = (reason: string): never => {
    throw new Error(reason);
  };
  const response = await fetch(url, { signal }).catch(() => fail(text.unreachable));
  if (!response.ok) fail(text.status(response.status));
  // Many sites answer every unknown address with their front page.
  if (response.headers.get('Content-Type')?.startsWith('text/html')) fail(text.isPage);
  let sizeBytes = 0;
  const guard = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      sizeBytes += chunk.length;
      if (sizeBytes > LARGEST_FILE_BYTES) fail(text.tooLarge);
      stream.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body?.pipeThrough(guard))
    .arrayBuffer()
    .catch(() => fail(sizeBytes > LARGEST_FILE_BYTES ? text.tooLarge : text.unreachable));
  return new Uint8Array(bytes);
}
