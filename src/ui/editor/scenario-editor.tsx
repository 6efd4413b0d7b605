import { type ReactElement, useEffect, useState } from 'react';
import { Dialog } from '../common/dialog.tsx';
import { useController } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';
import './editor.css';

const TEXT = defineText({
  en: {
    title: 'Scenario',
    about:
      'This run as YAML, with what you have done as its steps. Change anything, and run it from the start.',
    run: 'Run it',
  },
  zh: {
    title: '场景',
    about: '本次运行的 YAML，你做过的操作就是其中的步骤。可任意修改，然后从头运行。',
    run: '运行',
  },
});

export function ScenarioEditor({ onClose }: { onClose: () => void }): ReactElement {
  const text = useText(TEXT);
  const controller = useController();
  const [source, setSource] = useState('');
  useEffect(() => controller.attempt(controller.session.recordingAsYaml().then(setSource)), [controller]);
  const run = (): Promise<void> => controller.open(source);
  const lineCount = source.split('\n').length;
  return (
    <Dialog title={text.title} submitLabel={text.run} isWide onSubmit={run} onClose={onClose}>
      <p className="muted">{text.about}</p>
      <div className="editor">
        <pre aria-hidden="true">{Array.from({ length: lineCount }, (_, index) => index + 1).join('\n')}</pre>
        <textarea
          aria-label={text.title}
          rows={lineCount + 1}
          wrap="off"
          spellCheck={false}
          value={source}
          onChange={({ target }) => setSource(target.value)}
        />
      </div>
    </Dialog>
  );
}
