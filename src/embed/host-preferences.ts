import { createStore, type StoreApi } from 'zustand';
import { languageOf, type Preferences } from '../ui/state/preferences.ts';

/** Perceived lightness, from 0 for black to 1 for white. */
const PALE_TEXT = 0.62;
const DARK_GROUND = 0.45;

/** The theme and language of the page round the element, unless its own attributes say otherwise. */
export function followHostPage(element: HTMLElement, signal: AbortSignal): StoreApi<Preferences> {
  // It inherits the page's text colour, and its transition tells of a change, whatever the cause.
  const swatch = document.createElement('i');
  swatch.style.cssText = 'position: absolute; visibility: hidden; transition: color 1ms';
  element.shadowRoot?.append(swatch);
  const read = (): Preferences => ({
    language: languageOf(
      selfAndAncestorsOf(element)
        .find((each) => each.hasAttribute('lang'))
        ?.getAttribute('lang') ?? '',
    ),
    theme: themeOf(element, swatch),
  });
  const store = createStore(read);
  const refresh = (): void => {
    const { language, theme } = read();
    const before = store.getState();
    if (language !== before.language || theme !== before.theme) store.setState({ language, theme });
  };

  const observer = new MutationObserver(refresh);
  for (const each of selfAndAncestorsOf(element)) observer.observe(each, { attributes: true });
  signal.addEventListener('abort', () => observer.disconnect());
  // A colour that fades still has its old value when the page's class changes.
  for (const each of [swatch, ...selfAndAncestorsOf(element)])
    each.addEventListener('transitionend', ({ target }) => target === each && refresh(), { signal });
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', refresh, { signal });
  return store;
}

/** The element and its ancestors, through any shadow roots. */
function selfAndAncestorsOf(element: Element): Element[] {
  const parent = element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
  return [element, ...(parent instanceof Element ? selfAndAncestorsOf(parent) : [])];
}

function themeOf(element: HTMLElement, swatch: HTMLElement): Preferences['theme'] {
  const wanted = element.getAttribute('theme');
  if (wanted === 'light' || wanted === 'dark') return wanted;
  const { colorScheme, color } = getComputedStyle(element);
  if (colorScheme.includes('dark') && !colorScheme.includes('light')) return 'dark';
  // A page that is dark without saying so still has pale text, or a dark ground.
  const ground = selfAndAncestorsOf(element)
    .map((each) => inOklab(getComputedStyle(each).backgroundColor, swatch))
    .find(({ opacity }) => opacity > 0.5);
  const isDark = inOklab(color, swatch).lightness > PALE_TEXT || (ground?.lightness ?? 1) < DARK_GROUND;
  return isDark ? 'dark' : 'light';
}

/** The browser does the conversion, so any way of writing a colour will do. */
function inOklab(colour: string, swatch: HTMLElement): { lightness: number; opacity: number } {
  swatch.style.backgroundColor = `color-mix(in oklab, ${colour}, ${colour})`;
  const [channels, opacity = '1'] = getComputedStyle(swatch)
    .backgroundColor.slice('oklab('.length)
    .split('/');
  return { lightness: parseFloat(channels), opacity: parseFloat(opacity) };
}
