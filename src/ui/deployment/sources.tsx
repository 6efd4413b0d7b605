import type { ReactElement } from 'react';
import type { GivenFile } from '../../worker/deployment.ts';
import { firstFew } from '../common/format.ts';
import { Icon } from '../common/icon.tsx';
import { useText } from '../text/text.ts';
import { Choices } from './choices.tsx';
import { CollectingButton } from './collecting.tsx';
import { isBinary } from './file-list.ts';
import { addFiles, setFiles } from './importing.ts';
import { takeChosen } from './picking.ts';
import { useDeployment } from './state.ts';
import { DEPLOYMENT_TEXT } from './text.ts';

export function Sources(): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  return (
    <section className="panel deployment-sources" aria-label={text.files}>
      <h2>{text.title}</h2>
      <p>{text.pitch}</p>
      <div className="deployment-drop">
        <b>{text.drop}</b>
        <p className="muted">{text.accepted}</p>
        <div className="deployment-buttons">
          <Chooser label={text.chooseFiles} />
          <Chooser label={text.chooseFolder} isFolder />
        </div>
      </div>
      <Paste />
      <CollectingButton tool="redis-cli" />
      <FileList />
      <Replacement />
      <Choices />
      <small className="muted">{text.private}</small>
    </section>
  );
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

function Paste(): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  const pasted = useDeployment((state) => state.pasted);
  const add = (): void => {
    let number = 1;
    while (useDeployment.getState().files.some(({ name }) => name === text.pasted(number))) number++;
    addFiles([{ name: text.pasted(number), content: pasted, isNamed: true }]);
    useDeployment.setState({ pasted: '' });
  };
  return (
    <>
      <textarea
        className="field"
        aria-label={text.paste}
        placeholder={text.paste}
        wrap={pasted ? 'off' : undefined}
        spellCheck={false}
        value={pasted}
        onChange={({ target }) => useDeployment.setState({ pasted: target.value })}
      />
      {pasted.trim() !== '' && (
        <button className="button primary" onClick={add}>
          {text.add}
        </button>
      )}
    </>
  );
}

function FileList(): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  const files = useDeployment((state) => state.files);
  const isExample = useDeployment((state) => state.isExample);
  const restored = useDeployment((state) => state.restored);
  return (
    <div>
      <header>
        <h3>{isExample ? text.example : text.files}</h3>
        {!isExample && (
          <button className="button quiet" onClick={() => setFiles([])}>
            {text.clear}
          </button>
        )}
      </header>
      {restored && (
        <p className="muted">
          {text.filesGone} {restored.hadData && text.dataGone}
        </p>
      )}
      <ul className="deployment-files">
        {files.map((file, index) => (
          <li key={index}>
            <button
              className="deployment-place"
              disabled={isBinary(file)}
              onClick={() => useDeployment.setState({ editing: { file } })}
            >
              {file.name}
            </button>
            {!isExample && (
              <button
                className="button quiet icon-only"
                aria-label={text.remove(file.name)}
                onClick={() => setFiles(files.toSpliced(index, 1))}
              >
                <Icon name="kill" />
              </button>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}

/** Says what the last files replaced, or asks which one was meant. */
function Replacement(): ReactElement | undefined {
  const text = useText(DEPLOYMENT_TEXT);
  const addition = useDeployment((state) => state.addition);
  if (!addition || (addition.replaced.length === 0 && !addition.undecided)) return undefined;
  const { files, replaced, undecided, withBoth } = addition;
  const replace = (old: GivenFile): void =>
    setFiles(
      files.map((file) => (file === old && undecided ? { ...old, content: undecided.file.content } : file)),
    );
  return (
    <div role="note" className="deployment-notice">
      <p>
        {undecided
          ? text.whichFile(undecided.file.name)
          : text.replaced(firstFew(replaced.map(({ name }) => name)))}
      </p>
      <div className="deployment-buttons">
        {undecided?.namesakes.map((old, index) => (
          <button key={index} className="button" onClick={() => replace(old)}>
            {old.name}
          </button>
        ))}
        <button
          className="button"
          onClick={() => setFiles(undecided ? [...files, undecided.file] : withBoth)}
        >
          {undecided ? text.addAsNew : text.keepBoth}
        </button>
      </div>
    </div>
  );
}
