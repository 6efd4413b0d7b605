import { type ReactElement, useEffect, useRef, useState } from 'react';
import { LARGEST_FILE_BYTES } from '../../shared/file-limit.ts';
import { Dialog } from '../common/dialog.tsx';
import { useController } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { download } from './download.ts';
import { SHARE_TEXT } from './text.ts';
import './share.css';

export default function ShareDialog({ onClose }: { onClose: () => void }): ReactElement {
  const text = useText(SHARE_TEXT);
  const controller = useController();
  const { session, store } = controller;
  const chooser = useRef<HTMLInputElement>(null);
  const [hash, setHash] = useState('');
  const [problem, setProblem] = useState<string>();
  const attempt = (work: Promise<unknown>): void =>
    void work.catch(({ message }: Error) => setProblem(message));
  useEffect(() => {
    const linking = controller
      .drawn(controller.session.pause())
      .then(() => controller.session.link(controller.shown()));
    linking.then(setHash, ({ message }: Error) => setProblem(message));
  }, [controller]);

  const page = new URL('./', location.href).href;
  const { view } = store.getState();
  const open = async (file: File): Promise<void> => {
    if (file.size > LARGEST_FILE_BYTES) throw new Error(text.tooLarge);
    await controller.open(await session.decodeFile(new Uint8Array(await file.arrayBuffer())));
    onClose();
  };
  const exports = {
    save: async () => download('redscope-run.yaml', await session.recordingAsYaml(controller.shown())),
    log: async () => download('redscope-log.json', JSON.stringify(await session.logs(), undefined, 1)),
    metrics: async () => download('redscope-metrics.csv', await session.metricsCsv()),
    image: async () => {
      const { imageOf } = await import('./view-image.ts');
      download(`redscope-${view}.png`, await imageOf(document.querySelector('.view-panel') as HTMLElement));
    },
  };
  return (
    <Dialog title={text.share} isWide problem={problem} onClose={onClose}>
      <p className="muted">{text.about}</p>
      {hash && (
        <>
          <Copyable label={text.link} value={page + hash} />
          <Copyable
            label={text.element}
            value={`<script type="module" src="${page}embed/embed.js"></script>\n<redscope-lab view="${view}" scenario="${hash}" paused></redscope-lab>`}
          />
          <Copyable
            label={text.iframe}
            value={`<iframe src="${page}?embed${hash}" title="Redscope" width="100%" height="600" loading="lazy"></iframe>`}
          />
        </>
      )}
      <div className="share-files" role="group" aria-label={text.files}>
        {(Object.keys(exports) as (keyof typeof exports)[]).map((kind) => (
          <button key={kind} type="button" className="button" onClick={() => attempt(exports[kind]())}>
            {text[kind]}
          </button>
        ))}
        <button type="button" className="button" onClick={() => chooser.current?.click()}>
          {text.open}
        </button>
        <input
          ref={chooser}
          type="file"
          hidden
          accept=".yaml,.yml,.json"
          onChange={({ target }) =>
            target.files?.[0] && attempt(open(target.files[0]).finally(() => (target.value = '')))
          }
        />
      </div>
    </Dialog>
  );
}

function Copyable({ label, value }: { label: string; value: string }): ReactElement {
  const text = useText(SHARE_TEXT);
  const [isCopied, setCopied] = useState(false);
  const copy = (): void =>
    void navigator.clipboard?.writeText(value).then(
      () => setCopied(true),
      () => {},
    );
  return (
    <div className="share-copyable">
      <label>
        <b>{label}</b>
        <textarea
          className="field"
          readOnly
          wrap="off"
          rows={value.split('\n').length}
          value={value}
          onFocus={({ target }) => target.select()}
        />
      </label>
      <button type="button" className="button" onClick={copy} onBlur={() => setCopied(false)}>
        {isCopied ? text.copied : text.copy}
      </button>
    </div>
  );
}
