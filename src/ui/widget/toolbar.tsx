import type { ReactElement } from 'react';
import { ActionBar } from '../actions/action-bar.tsx';
import type { View } from '../app/view.ts';
import { ViewTabs } from '../app/view-panel.tsx';
import { VIEWS } from '../app/views.ts';
import { useLab } from '../state/hooks.ts';
import { useBeside } from '../what-if/use-beside.ts';
import { WhatIfButton } from '../what-if/what-if-button.tsx';
import { FAULT_CONTROLS } from './controls.ts';

interface ToolbarProps {
  controls: readonly string[];
  Actions: View['Actions'];
}

/** What can be done to the picture. */
export function Toolbar({ controls, Actions }: ToolbarProps): ReactElement | null {
  const current = useLab(({ view }) => VIEWS.find(({ id }) => id === view));
  const beside = useBeside(current);
  const faults = FAULT_CONTROLS.filter((name) => controls.includes(name));
  const hasTabs = controls.includes('tabs');
  const hasWhatIf = controls.includes('whatif') && current !== undefined;
  if (!Actions && faults.length === 0 && !hasWhatIf && !hasTabs) return null;
  return (
    <header className="widget-toolbar">
      {hasTabs && <ViewTabs />}
      {Actions && (
        <div className="picture-actions">
          <Actions />
        </div>
      )}
      {faults.length > 0 && <ActionBar only={faults} isSecondary={Actions !== undefined} />}
      {hasWhatIf && <WhatIfButton beside={beside} />}
    </header>
  );
}
