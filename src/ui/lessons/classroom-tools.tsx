import { lazy, type ReactElement, Suspense, useState } from 'react';
import { useController, useLab } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';

const SeedsDialog = lazy(() => import('./seeds/seeds-dialog.tsx'));
const Presenter = lazy(() => import('./presenter.tsx'));

const TEXT = defineText({
  en: { seeds: 'Many seeds', present: 'Present' },
  zh: { seeds: '多种子', present: '演示' },
});

/** For the top bar of a page that has a lab. */
export function ClassroomTools(): ReactElement {
  const text = useText(TEXT);
  const { store } = useController();
  const isPresenting = useLab((state) => state.isPresenting);
  const [isSeeding, setSeeding] = useState(false);
  return (
    <>
      <button className="button quiet" onClick={() => setSeeding(true)}>
        {text.seeds}
      </button>
      <button className="button quiet wide-only" onClick={() => store.setState({ isPresenting: true })}>
        {text.present}
      </button>
      <Suspense>
        {isSeeding && <SeedsDialog onClose={() => setSeeding(false)} />}
        {isPresenting && <Presenter />}
      </Suspense>
    </>
  );
}
