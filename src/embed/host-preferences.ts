import { languageOf, type Preferences } from '../ui/state/preferences.ts';

/** The theme and language of the page round the element, unless its own attributes say otherwise. */
export function preferencesOf(element: HTMLElement): Preferences {
  return {
    language: languageOf(element.closest('[lang]')?.getAttribute('lang') ?? ''),
    theme: themeOf(element),
  };
}

function themeOf(element: HTMLElement): Preferences['theme'] {
  const wanted = element.getAttribute('theme');
  if (wanted === 'light' || wanted === 'dark') return wanted;
  const { colorScheme, color } = getComputedStyle(element);
  const [allowsLight, allowsDark] = ['light', 'dark'].map((scheme) => colorScheme.includes(scheme));
  if (allowsDark) return allowsLight ? undefined : 'dark';
  // A page that is dark without saying so still has pale text.
  const channels = /^rgba?\((\d+), (\d+), (\d+)/.exec(color)?.slice(1) ?? [];
  return channels.reduce((sum, channel) => sum + Number(channel), 0) > 3 * 140 ? 'dark' : 'light';
}

/** Calls back when the page may have switched either. Returns a function that stops it. */
export function watchHostPage(onChange: () => void): () => void {
  const observer = new MutationObserver(onChange);
  const system = matchMedia('(prefers-color-scheme: dark)');
  for (const root of [document.documentElement, document.body]) observer.observe(root, { attributes: true });
  system.addEventListener('change', onChange);
  return () => {
    observer.disconnect();
    system.removeEventListener('change', onChange);
  };
}
