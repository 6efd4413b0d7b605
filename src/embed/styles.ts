import { addFont, SANS } from '../ui/theme/fonts.ts';
import { bytesOfDataUrl } from './data-url.ts';

/** Those of the widget's box and of the ring. `lab-styles.ts` has the rest. */
const FIRST_SHEETS = import.meta.glob<string>(
  [
    '../ui/{theme,picture,sharding,actions,glossary}/*.css',
    '../ui/app/{widget,starting,boundary}.css',
    '../ui/common/overlays.css',
    '../ui/widget/views.css',
  ],
  { query: '?inline', import: 'default', eager: true },
);
/** Whatever the host page sets stops here. */
const BARRIER =
  ':host > div { all: initial; display: block; height: 100%; min-height: inherit; max-height: inherit; direction: ltr; }';

/** Shared by every widget on the page. */
export const styleSheet = new CSSStyleSheet();

/** Takes the text of each sheet by its path. */
export function setSheets(sheets: Record<string, string>): void {
  const isTheme = (path: string): number => Number(path.includes('/theme/'));
  const paths = Object.keys(sheets).sort((a, b) => isTheme(b) - isTheme(a));
  styleSheet.replaceSync([BARRIER, ...paths.map((path) => sheets[path])].join('\n'));
}

setSheets(FIRST_SHEETS);

export const fontsReady = addFont(SANS, bytesOfDataUrl)
  .load()
  .catch(() => {});
