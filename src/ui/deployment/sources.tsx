import { type ReactElement, useState } from 'react';
import { decodeText } from '../../shared/decode-text.ts';
import type { GivenFile } from '../../worker/deployment.ts';
import { Dialog } from '../common/dialog.tsx';
import { Icon } from '../common/icon.tsx';
import { DraftNote, focusOnOpening } from '../editor/draft-note.tsx';
import { useText } from '../text/text.ts';
import { takeChosen } from './picking.ts';
import { addFiles, setFiles, useDeployment } from './store.ts';
import { DEPLOYMENT_TEXT } from './text.ts';

export function Sources(): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  const files = useDeployment((state) => state.files);
  const isExample = useDeployment((state) => state.isExample);
  const restored = useDeployment((state) => state.restored);
  const pasted = useDeployment((state) => state.pasted);
  const setPasted = (value: string): void => useDeployment.setState({ pasted: value });
  const [edited, setEdited] = useState<GivenFile>();
  const addPasted = (): void => {
    let number = 1;
    while (files.some(({ name }) => name === text.pasted(number))) number++;
    addFiles([{ name: text.pasted(number), content: pasted }]);
    setPasted('');
  };
  return (
    <section className="panel" aria-label={text.files}>
      <h2>{text.title}</h2>
      <div className="deployment-drop">
        <b>{text.drop}</b>
        <p className="muted">{text.accepted}</p>
        <div className="deployment-buttons">
          <Chooser label={text.chooseFiles} />
          <Chooser label={text.chooseFolder} isFolder />
        </div>
      </div>
      <textarea
        className="field"
        aria-label={text.paste}
        placeholder={text.paste}
        wrap="off"
        spellCheck={false}
        value={pasted}
        onChange={({ target }) => setPasted(target.value)}
      />
      {pasted.trim() !== '' && (
        <button className="button primary" onClick={addPasted}>
          {text.add}
        </button>
      )}
      <p className="muted">{text.private}</p>
      <header>
        <h3>{isExample ? text.example : text.files}</h3>
        {!isExample && (
          <button className="button quiet" onClick={() => setFiles([])}>
            {text.clear}
          </button>
        )}
      </header>
      {restored && files.length === 0 && (
        <p className="muted">
          {text.filesGone} {restored.hadData && text.dataGone}
        </p>
      )}
      <ul className="deployment-files">
        {files.map((file, index) => (
          <li key={index}>
            <button disabled={isBinary(file)} onClick={() => setEdited(file)}>
              {file.name}
            </button>
            <button
              className="button quiet icon-only"
              aria-label={text.remove(file.name)}
              onClick={() => setFiles(files.toSpliced(index, 1))}
            >
              <Icon name="kill" />
            </button>
          </li>
        ))}
      </ul>
      {edited && (
        <FileEditor
          file={edited}
          onSave={(saved) => setFiles(files.map((file) => (file === edited ? saved : file)))}
          onClose={() => setEdited(undefined)}
        />
      )}
    </section>
  );
}

function isBinary({ content }: GivenFile): boolean {
  return typeof content !== 'string' && decodeText(content.subarray(0, 4096)).includes('\0');
}

function Chooser({ label, isFolder = false }: { label: string; isFolder?: boolean }): ReactElement {
  return (
    <label className="button">
      {label}
      <input
        className="visually-hidden"
        type="file"
        multiple
        {...(isFolder && { webkitdirectory: '' })}
        onChange={({ target }) => {
          takeChosen(target.files);
          target.value = '';
        }}
      />
    </label>
  );
}

interface FileEditorProps {
  file: GivenFile;
  onSave: (file: GivenFile) => void;
  onClose: () => void;
}

function FileEditor({ file, onSave, onClose }: FileEditorProps): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  const [original] = useState(() => ({
    name: file.name,
    content: typeof file.content === 'string' ? file.content : decodeText(file.content),
  }));
  const draft = useDeployment((state) => state.drafts.get(file));
  const { name, content } = draft ?? original;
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
        onSave({ name, content });
        setDraft();
      }}
      onClose={onClose}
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
        ref={focusOnOpening}
        wrap="off"
        spellCheck={false}
        value={content}
        onChange={({ target }) => setDraft({ name, content: target.value })}
      />
    </Dialog>
  );
}
