import { type ReactElement, useEffect, useState } from 'react';
import { useController } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { Copyable } from './copyable.tsx';
import { hashFor, isExerciseIn, type Opening, OPENINGS } from './opening.ts';
import { SHARE_TEXT } from './text.ts';

interface LinksProps {
  opening: Opening;
  onOpening: (opening: Opening) => void;
  onProblem: (message: string | undefined) => void;
}

const IS_LOCAL = ['127.0.0.1', 'localhost'].includes(location.hostname);

/** The link, and the two ways to put it in a page. All three open where the user chooses. */
export function Links({ opening, onOpening, onProblem }: LinksProps): ReactElement {
  const text = useText(SHARE_TEXT);
  const controller = useController();
  const isExercise = isExerciseIn(controller);
  const [link, setLink] = useState<{ opening: Opening; hash: string }>();
  useEffect(() => {
    onProblem(undefined);
    hashFor(controller, opening).then(
      (hash) => setLink({ opening, hash }),
      ({ message }: Error) => (setLink(undefined), onProblem(message)),
    );
  }, [controller, opening, onProblem]);

  const page = new URL('./', location.href).href;
  const view = isExercise && link?.opening === 'start' ? '' : ` view="${controller.store.getState().view}"`;
  const paused = link?.opening === 'moment' ? ' paused' : '';
  return (
    <>
      <fieldset className="share-choice">
        <legend>{text.opens}</legend>
        {OPENINGS.map((each) => (
          <label key={each}>
            <input type="radio" name="opening" checked={each === opening} onChange={() => onOpening(each)} />
            {text.openings[each]}
          </label>
        ))}
      </fieldset>
      <p className="muted">{text.about[opening === 'start' && isExercise ? 'exercise' : opening]}</p>
      {IS_LOCAL && <p className="muted">{text.local}</p>}
      {link && (
        <>
          <Copyable label={text.link} value={page + link.hash} />
          <Copyable
            label={text.element}
            value={`<script type="module" src="${page}embed/embed.js"></script>\n<redscope-lab${view} scenario="${link.hash}"${paused}></redscope-lab>`}
          />
          <Copyable
            label={text.iframe}
            value={`<iframe src="${page}?embed${link.hash}" title="Redscope" width="100%" height="600" loading="lazy"></iframe>`}
          />
        </>
      )}
    </>
  );
}
