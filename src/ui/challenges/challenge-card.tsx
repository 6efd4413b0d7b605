import { type ReactElement, useEffect, useMemo, useRef, useState } from 'react';
import type { Scenario } from '../../lab/scenario/schema.ts';
import { Boundary } from '../app/boundary.tsx';
import { Starting } from '../app/starting.tsx';
import { useController, useFrame } from '../state/hooks.ts';
import { fingerprint } from '../storage/fingerprint.ts';
import { AnswerFile } from './answer-file.tsx';
import { AnswerForm } from './answer-form.tsx';
import { Attempt } from './attempt.ts';
import { Brief } from './brief.tsx';
import { Faults } from './faults.tsx';
import { Help } from './help.tsx';
import { workOn } from './progress.ts';
import { RunPicture } from './run-picture.tsx';
import { AttemptContext, useAttempt, useAttemptState } from './use-attempt.ts';
import { Verdict } from './verdict.tsx';
import './challenge.css';

interface ChallengeCardProps {
  /** Of a built-in challenge. */
  id?: string;
  /** For a widget: where the full lab is. */
  labUrl?: string;
}

/** The same while a teacher only rewords the challenge, so that a new copy of it keeps the student's answer. */
function keyOf({ challenge, title: _, ...deployment }: Scenario): string {
  return fingerprint([deployment, challenge?.editable, challenge?.seeds]);
}

/**
 * Plays the challenge that the surrounding lab has loaded. That lab keeps the challenge as it was given, for
 * Share and the scenario editor, and its pool judges answers. The picture runs in a lab of its own.
 */
export default function ChallengeCard({ id, labUrl = '' }: ChallengeCardProps): ReactElement {
  const scenario = useFrame(({ kept }) => kept.scenario);
  const json = useMemo(() => JSON.stringify(scenario), [scenario]);
  return <Opening key={json} scenario={scenario} id={id} labUrl={labUrl} />;
}

function Opening({ id, labUrl, ...props }: ChallengeCardProps & { scenario: Scenario }): ReactElement {
  const { session, pool } = useController();
  const [scenario] = useState(props.scenario);
  const [attempt, setAttempt] = useState<Attempt>();
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    const key = id ?? keyOf(scenario);
    const open = async (): Promise<void> => {
      const briefing = await session.briefChallenge(scenario);
      const reading = await session.readAnswer(briefing.given, workOn(key).answer);
      setAttempt(new Attempt(key, briefing, reading, session, pool));
    };
    open().catch(({ message }: Error) => setProblem(message));
  }, [id, scenario, session, pool]);
  useEffect(() => attempt?.start(), [attempt]);
  if (!attempt) return <Starting problem={problem} />;
  return (
    <AttemptContext value={attempt}>
      <Layout id={id} labUrl={labUrl} />
    </AttemptContext>
  );
}

function Layout({ id, labUrl = '' }: ChallengeCardProps): ReactElement {
  const brief = useRef<HTMLDivElement>(null);
  const run = useRef<HTMLDivElement>(null);
  const isChecked = useAttemptState(({ check }) => check?.isOver === true);
  const hasCode = useAttempt().briefing.hasCode;
  // The verdict is read beside the problem and its requirements.
  useEffect(() => {
    if (isChecked) bringIntoView(brief.current);
  }, [isChecked]);
  return (
    <div className="challenge" data-code={hasCode}>
      <div className="challenge-task panel">
        <div className="challenge-scroll">
          <Brief ref={brief} labUrl={labUrl} onShow={() => bringIntoView(run.current)} />
          <AnswerForm />
          <AnswerFile name={id} />
          <Help labUrl={labUrl} />
        </div>
        <Verdict id={labUrl ? undefined : id} />
      </div>
      <div className="challenge-run" ref={run}>
        <Boundary className="panel">
          <RunPicture labUrl={labUrl} />
        </Boundary>
        <Faults />
      </div>
    </div>
  );
}

/** The page stays still if the element's start is already in the upper half of the screen. */
function bringIntoView(element: HTMLElement | null): void {
  const top = element?.getBoundingClientRect().top ?? 0;
  const lid = element?.closest('.challenge-scroll')?.getBoundingClientRect().top ?? 0;
  if (top < Math.max(0, lid) || top > innerHeight / 2) element?.scrollIntoView();
}
