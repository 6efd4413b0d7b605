import { lazy, type ReactElement, useState } from 'react';
import { Boundary } from '../app/boundary.tsx';
import { useController } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';

const SeedsDialog = lazy(() => import('./seeds/seeds-dialog.tsx'));

const TEXT = defineText({
  en: { seeds: 'Many seeds', present: 'Present' },
  zh: { seeds: '多种子', present: '演示' },
});

/** For the top bar of a page that has a lab. */
export function ClassroomTools(): ReactElement {
  const text = useText(TEXT);
  const { store } = useController();
  const [isSeeding, setSeeding] = useState(false);
  return (
    <>
      <button className="button quiet" onClick={() => setSeeding(true)}>
        {text.seeds}
      </button>
      <button className="button quiet wide-only" onClick={() => store.setState({ isPresenting: true })}>
        {text.present}
      </button>
      {isSeeding && (
        <Boundary onClose={() => setSeeding(false)}>
          <SeedsDialog onClose={() => setSeeding(false)} />
        </Boundary>
      )}
    </>
  );
}
