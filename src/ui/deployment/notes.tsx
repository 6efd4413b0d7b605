import type { ReactElement } from 'react';
import type { Place } from '../../lab/deployment/import/report.ts';
import type { Note } from '../../worker/deployment.ts';
import { useText } from '../text/text.ts';
import { isBinary } from './file-list.ts';
import { useDeployment } from './state.ts';
import { DEPLOYMENT_TEXT } from './text.ts';
import { useWords } from './use-words.ts';

const MOST_SHOWN = 400;
const GROUPS = ['assumed', 'notModelled', 'used'] as const;

/** It opens the file at that line, while the file is at hand. */
export function PlaceLink({
  place: { file: name, line },
  label = line ? `${name}:${line}` : name,
}: {
  place: Place;
  label?: string;
}): ReactElement {
  const file = useDeployment(({ files }) => files.find((each) => each.name === name));
  return file && !isBinary(file) ? (
    <button className="deployment-place" onClick={() => useDeployment.setState({ editing: { file, line } })}>
      {label}
    </button>
  ) : (
    <code className="muted">{label}</code>
  );
}

export function NoteList({ notes }: { notes: readonly Omit<Note, 'status'>[] }): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  const inWords = useWords();
  return (
    <ul className="deployment-notes">
      {notes.slice(0, MOST_SHOWN).map((note, index) => (
        <li key={index}>
          <span>
            {note.subject !== note.file && <code>{note.subject}</code>}
            {note.file && <PlaceLink place={note} />}
          </span>
          <span>{note.why && inWords(note.why)}</span>
        </li>
      ))}
      {notes.length > MOST_SHOWN && <li className="muted">{text.more(notes.length - MOST_SHOWN)}</li>}
    </ul>
  );
}

/** The long, harmless groups start folded. */
export function NoteGroups({ notes }: { notes: readonly Note[] }): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  const groups = GROUPS.map((status) => {
    const group = notes.filter((note) => note.status === status);
    return (
      group.length > 0 && (
        <details key={status} open={status === 'assumed'}>
          <summary>
            <b>{text.statuses[status]}</b> <span className="muted">{group.length}</span>
          </summary>
          <NoteList notes={group} />
        </details>
      )
    );
  });
  return <>{groups}</>;
}
