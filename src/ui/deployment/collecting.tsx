import { type ReactElement, useState } from 'react';
import { COLLECTING_COMMANDS, COLLECTING_TOOLS, type CollectingTool } from '../../shared/collecting.ts';
import { Dialog } from '../common/dialog.tsx';
import { Tabs } from '../common/tabs.tsx';
import { Copyable } from '../share/copyable.tsx';
import { useText } from '../text/text.ts';
import { DEPLOYMENT_TEXT } from './text.ts';

/** Opens the commands that collect the output of a running deployment. */
export function CollectingButton({ tool: firstTool }: { tool: CollectingTool }): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  const [tool, setTool] = useState<CollectingTool>();
  return (
    <>
      <button className="button" onClick={() => setTool(firstTool)}>
        {text.collect[firstTool]}
      </button>
      {tool && (
        <Dialog title={text.collectTitle} isWide onClose={() => setTool(undefined)}>
          <p>{text.collectWhy}</p>
          <Tabs
            label={text.tool}
            tabs={COLLECTING_TOOLS.map((id) => ({ id, label: id }))}
            selected={tool}
            onSelect={setTool}
          />
          <ol className="deployment-steps">
            {text.collectSteps[tool].map((step) => (
              <li key={step}>{step}</li>
            ))}
          </ol>
          <Copyable key={tool} label={text.commands} value={COLLECTING_COMMANDS[tool]} />
        </Dialog>
      )}
    </>
  );
}
