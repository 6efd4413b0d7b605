import { type ReactElement, use, useState } from 'react';
import { useStore } from 'zustand';
import { challengeOutline } from '../../lessons/challenge-outline.ts';
import { CHALLENGE_IDS } from '../../lessons/challenges.ts';
import { LEVELS } from '../../shared/challenges.ts';
import { LARGEST_FILE_BYTES } from '../../shared/file-limit.ts';
import { FileButton } from '../common/file-button.tsx';
import { useController } from '../state/hooks.ts';
import { usePreferences } from '../state/preferences.ts';
import { useText } from '../text/text.ts';
import { Mark } from './mark.tsx';
import { workStore } from './progress.ts';
import { CHALLENGE_TEXT } from './text.ts';
import '../lessons/course.css';

const loading = Promise.all(CHALLENGE_IDS.map(challengeOutline));

export default function ChallengeList(): ReactElement {
  const text = useText(CHALLENGE_TEXT);
  const language = usePreferences((all) => all.language);
  const challenges = use(loading);
  const work = useStore(workStore);
  const isSolved = (id: string): boolean => work[id]?.isSolved === true;
  const solvedCount = CHALLENGE_IDS.filter(isSolved).length;
  return (
    <div className="course">
      <header>
        <div>
          <h2>{text.challenges}</h2>
          <p className="muted">{text.about}</p>
        </div>
        <label>
          {text.solvedCount(solvedCount, challenges.length)}
          <progress value={solvedCount} max={challenges.length} />
        </label>
      </header>
      {LEVELS.map((level) => (
        <section key={level}>
          <h3>{text.levels[level]}</h3>
          <ol>
            {challenges
              .filter((challenge) => challenge.level === level)
              .map(({ id, title, summary, hasCode }) => (
                <li key={id}>
                  <a className="panel" href={`#/challenge/${id}`}>
                    <Mark
                      isMet={isSolved(id) || undefined}
                      label={isSolved(id) ? text.solved : text.unsolved}
                    />
                    <b>
                      {title[language]} {hasCode && <small className="challenge-tag">{text.code}</small>}
                    </b>
                    <span className="muted">{summary[language]}</span>
                  </a>
                </li>
              ))}
          </ol>
        </section>
      ))}
      <OwnChallenge />
    </div>
  );
}

/** A file becomes a link, so that it has an address to reload and to pass on. */
function OwnChallenge(): ReactElement {
  const text = useText(CHALLENGE_TEXT);
  const { session } = useController();
  const [problem, setProblem] = useState<string>();
  const open = async (file: File): Promise<void> => {
    if (file.size > LARGEST_FILE_BYTES) throw new Error(text.tooLarge);
    const source = await session.decodeFile(new Uint8Array(await file.arrayBuffer()));
    location.hash = await session.linkTo((await session.briefChallenge(source)).given);
  };
  return (
    <section>
      <h3>{text.teachers}</h3>
      <p className="muted">{text.aboutTeachers}</p>
      <p style={{ margin: '8px 0' }}>
        <FileButton
          label={text.openChallenge}
          onFile={(file) => open(file).catch(({ message }: Error) => setProblem(message))}
        />
      </p>
      <pre className="toned" data-tone="fault" role="alert" style={{ whiteSpace: 'pre-wrap' }}>
        {problem}
      </pre>
    </section>
  );
}
