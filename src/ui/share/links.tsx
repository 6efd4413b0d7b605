import { type ReactElement, useEffect, useState } from 'react';
import type { LabController } from '../state/controller.ts';
import { useController, useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { Copyable } from './copyable.tsx';
import { SHARE_TEXT } from './text.ts';

const OPENINGS = ['start', 'moment'] as const;
type Opening = (typeof OPENINGS)[number];

const IS_LOCAL = ['127.0.0.1', 'localhost'].includes(location.hostname);

/** The link, and the two ways to put it in a page. All three open where the user chooses. */
export function Links({ onProblem }: { onProblem: (message: string | undefined) => void }): ReactElement {
  const text = useText(SHARE_TEXT);
  const controller = useController();
  // Whoever gets one of these is meant to do the work themselves.
  const isExercise = useFrame(({ scenario }) => (scenario.lesson ?? scenario.challenge) !== undefined);
  const [opening, setOpening] = useState<Opening>(isExercise ? 'start' : 'moment');
  const [link, setLink] = useState<{ opening: Opening; hash: string }>();
  useEffect(() => {
    onProblem(undefined);
    hashFor(controller, opening, isExercise).then(
      (hash) => setLink({ opening, hash }),
      ({ message }: Error) => (setLink(undefined), onProblem(message)),
    );
  }, [controller, opening, isExercise, onProblem]);

  const page = new URL('./', location.href).href;
  const view = isExercise && link?.opening === 'start' ? '' : ` view="${controller.store.getState().view}"`;
  const paused = link?.opening === 'moment' ? ' paused' : '';
  return (
    <>
      <fieldset className="share-choice">
        <legend>{text.opens}</legend>
        {OPENINGS.map((each) => (
          <label key={each}>
            <input type="radio" name="opening" checked={each === opening} onChange={() => setOpening(each)} />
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

async function hashFor(controller: LabController, opening: Opening, isExercise: boolean): Promise<string> {
  const { session } = controller;
  await controller.drawn(session.pause());
  if (opening === 'moment') return session.link(controller.shown());
  return isExercise ? session.linkAsWritten() : session.link({ ...controller.shown(), at: undefined });
}
