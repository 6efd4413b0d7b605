import type { ReactElement } from 'react';
import type { Note } from '../../worker/deployment.ts';
import { usePreferences } from '../state/preferences.ts';
import { useText } from '../text/text.ts';
import { DEPLOYMENT_TEXT } from './text.ts';

const TONES = {
  refused: 'fault',
  unknown: 'fault',
  missing: 'fault',
  warning: 'suspicion',
  assumed: 'vote',
  notModelled: 'plain',
  used: 'recovery',
};
const MOST_SHOWN = 400;

/** A group for each status. The long, harmless ones start folded. */
export function Notes({ notes }: { notes: readonly Note[] }): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  const language = usePreferences((preferences) => preferences.language);
  const groups = [...new Set(notes.map(({ status }) => status))].map((status) => {
    const group = notes.filter((note) => note.status === status);
    return (
      <details
        key={status}
        className="deployment-notes"
        data-tone={TONES[status]}
        open={status !== 'used' && status !== 'notModelled'}
      >
        <summary>
          <span className="toned">{text.statuses[status]}</span> <span className="muted">{group.length}</span>
        </summary>
        <ul>
          {group.slice(0, MOST_SHOWN).map(({ file, line, subject, why }, index) => (
            <li key={index}>
              <code className="muted">{line ? `${file}:${line}` : file}</code>
              <code>{subject}</code>
              <span>{why?.[language]}</span>
            </li>
          ))}
        </ul>
        {group.length > MOST_SHOWN && <p className="muted">{text.more(group.length - MOST_SHOWN)}</p>}
      </details>
    );
  });
  return <>{groups}</>;
}
