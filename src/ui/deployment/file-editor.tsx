import { type ReactElement, useEffect, useRef, useState } from 'react';
import type { GivenFile } from '../../worker/deployment.ts';
import { Dialog } from '../common/dialog.tsx';
import { DraftNote } from '../editor/draft-note.tsx';
import { useText } from '../text/text.ts';
import { textOf } from './file-list.ts';
import { setFiles } from './importing.ts';
import { useDeployment } from './state.ts';
import { DEPLOYMENT_TEXT } from './text.ts';

const LINES_ABOVE = 4;

function showLine(area: HTMLTextAreaElement, line: number | undefined): void {
  area.focus();
  const lines = area.value.split('\n');
  if (!line || line > lines.length) return area.setSelectionRange(0, 0);
  const end = lines.slice(0, line).join('\n').length;
  area.setSelectionRange(end - lines[line - 1].length, end);
  area.scrollTop = (line - 1 - LINES_ABOVE) * parseFloat(getComputedStyle(area).lineHeight);
}

/** It changes the page's copy of a file, and never the file itself. */
export function FileEditor({ file, line }: { file: GivenFile; line?: number }): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  const [original] = useState(() => ({ name: file.name, content: textOf(file) }));
  const draft = useDeployment((state) => state.drafts.get(file));
  const { name, content } = draft ?? original;
  const area = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (area.current) showLine(area.current, line);
  }, [line]);
  const setDraft = (next?: typeof original): void =>
    useDeployment.setState((state) => {
      const drafts = new Map(state.drafts);
      if (next) drafts.set(file, next);
      else drafts.delete(file);
      return { drafts };
    });
  return (
    <Dialog
      title={file.name}
      submitLabel={text.apply}
      isWide
      onSubmit={async () => {
        setFiles(
          useDeployment.getState().files.map((each) => (each === file ? { ...file, name, content } : each)),
        );
        setDraft();
      }}
      onClose={() => useDeployment.setState({ editing: undefined })}
    >
      {draft && <DraftNote onDiscard={() => setDraft()} />}
      <input
        className="field"
        aria-label={text.fileName}
        required
        value={name}
        onChange={({ target }) => setDraft({ name: target.value, content })}
      />
      <textarea
        className="field deployment-editor"
        aria-label={text.content}
        ref={area}
        wrap="off"
        spellCheck={false}
        value={content}
        onChange={({ target }) => setDraft({ name, content: target.value })}
      />
    </Dialog>
  );
}
