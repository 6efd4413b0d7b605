import { VIEWS } from '../app/views.ts';
import { panelsOf } from './figures.ts';
import type { Settings } from './settings.ts';
import type { WidgetText } from './text.ts';

const NAMES = [...VIEWS.map(({ id }) => id), 'sharding', 'console'];

/** Why that view or panel cannot be shown, if it cannot. */
export function problemWith(
  { view, panel }: Pick<Settings, 'view' | 'panel'>,
  text: WidgetText,
): string | undefined {
  if (view === undefined) return panel && text.panelNeedsView(panel);
  if (!NAMES.includes(view)) return text.noView(view, NAMES);
  const panels = panelsOf(view);
  return panel === undefined || panels.includes(panel) ? undefined : text.noPanel(panel, view, panels);
}
