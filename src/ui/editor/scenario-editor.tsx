import { type ReactElement, useEffect, useState } from 'react';
import { Dialog } from '../common/dialog.tsx';
import { useController } from '../state/hooks.ts';
import { KEPT_NAMES } from '../storage/kept-values.ts';
import { useKept } from '../storage/use-kept.ts';
import { defineText, useText } from '../text/text.ts';
import { DraftNote, focusOnOpening } from './draft-note.tsx';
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

export default function ScenarioEditor({ onClose }: { onClose: () => void }): ReactElement {
  const text = useText(TEXT);
  const controller = useController();
  const [current, setCurrent] = useState<string>();
  const [draft, setDraft] = useKept<string | undefined>(KEPT_NAMES.scenarioDraft, undefined);
  useEffect(() => controller.attempt(controller.session.recordingAsYaml().then(setCurrent)), [controller]);
  const source = draft ?? current ?? '';
  const run = async (): Promise<void> => {
    await controller.open(source);
    // What was typed while it loaded has not been run.
    setDraft((latest) => (latest === source ? undefined : latest));
  };
  const lineCount = source.split('\n').length;
  return (
    <Dialog title={text.title} submitLabel={text.run} isWide onSubmit={run} onClose={onClose}>
      {draft !== undefined && draft !== current ? (
        <DraftNote onDiscard={() => setDraft(undefined)} />
      ) : (
        <p className="muted">{text.about}</p>
      )}
      <div className="editor">
        <pre aria-hidden="true">{Array.from({ length: lineCount }, (_, index) => index + 1).join('\n')}</pre>
        <textarea
          aria-label={text.title}
          rows={lineCount + 1}
          wrap="off"
          spellCheck={false}
          ref={focusOnOpening}
          readOnly={(draft ?? current) === undefined}
          value={source}
          onChange={({ target }) => setDraft(target.value === current ? undefined : target.value)}
        />
      </div>
    </Dialog>
  );
}
