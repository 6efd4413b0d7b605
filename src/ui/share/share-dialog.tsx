import { lazy, type ReactElement, useState } from 'react';
import { LARGEST_FILE_BYTES } from '../../shared/file-limit.ts';
import { Dialog } from '../common/dialog.tsx';
import { FileButton } from '../common/file-button.tsx';
import { useController } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { download } from './download.ts';
import { Links } from './links.tsx';
import { isExerciseIn, type Opening, yamlFor } from './opening.ts';
import { SHARE_TEXT } from './text.ts';
import './share.css';

const ClipDialog = lazy(() => import('./clip/clip-dialog.tsx'));

export default function ShareDialog({ onClose }: { onClose: () => void }): ReactElement {
  const text = useText(SHARE_TEXT);
  const controller = useController();
  const { session, store } = controller;
  const [opening, setOpening] = useState<Opening>(isExerciseIn(controller) ? 'start' : 'moment');
  const [wantsClip, setWantsClip] = useState(false);
  const [problem, setProblem] = useState<string>();
  const attempt = (work: Promise<unknown>): Promise<unknown> =>
    work.catch(({ message }: Error) => setProblem(message));
  if (wantsClip) return <ClipDialog onClose={onClose} />;

  const { view, frame } = store.getState();
  const open = async (file: File): Promise<void> => {
    if (file.size > LARGEST_FILE_BYTES) throw new Error(text.tooLarge);
    await controller.open(await session.decodeFile(new Uint8Array(await file.arrayBuffer())));
    onClose();
  };
  const exports = {
    save: async () => download('redscope-run.yaml', await yamlFor(controller, opening)),
    log: async () => download('redscope-log.json', JSON.stringify(await session.logs(), undefined, 1)),
    metrics: async () => download('redscope-metrics.csv', await session.metricsCsv()),
    image: async () => {
      const { imageOf } = await import('./view-image.ts');
      download(`redscope-${view}.png`, await imageOf(document.querySelector('.view-panel') as HTMLElement));
    },
  };
  // A challenge's picture has a run of its own. This one is the challenge as it was given, which nobody is watching.
  const isChallenge = frame?.scenario.challenge !== undefined;
  const kinds = isChallenge ? (['save', 'image'] as const) : (['save', 'log', 'metrics', 'image'] as const);
  return (
    <Dialog title={text.share} isWide problem={problem} onClose={onClose}>
      <Links opening={opening} onOpening={setOpening} onProblem={setProblem} />
      <div className="share-files" role="group" aria-label={text.files}>
        {!isChallenge && (
          <button type="button" className="button" onClick={() => setWantsClip(true)}>
            {text.clip}
          </button>
        )}
        {kinds.map((kind) => (
          <button key={kind} type="button" className="button" onClick={() => void attempt(exports[kind]())}>
            {text[kind]}
          </button>
        ))}
        <FileButton label={text.open} onFile={(file) => attempt(open(file))} />
      </div>
    </Dialog>
  );
}
