import type { ReactElement } from 'react';
import { FIRST_LESSON } from '../../lessons/first-lesson.ts';
import { Boundary } from '../app/boundary.tsx';
import { Starting } from '../app/starting.tsx';
import { useNavigationState } from '../app/use-navigation.ts';
import { useLab } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { LabCards } from './lab-cards.tsx';
import { HOME_TEXT } from './text.ts';
import './home.css';

/** What the site is, a lab that can be broken at once, and the way to every other. */
export function Home(): ReactElement {
  const text = useText(HOME_TEXT);
  const screens = useNavigationState((state) => state.screens);
  const isReady = useLab(({ frame, isOpening }) => frame !== undefined && !isOpening);
  return (
    <div className="home">
      <section className="home-hero">
        <div className="home-pitch">
          <h2>
            {text.headline.map((line) => (
              <span key={line}>{line} </span>
            ))}
          </h2>
          <p className="muted">{text.pitch}</p>
          <div>
            <a className="button primary" href={`#/lesson/${FIRST_LESSON}`}>
              {text.firstLesson}
            </a>
            <a className="button" href="#/playground">
              {text.console}
            </a>
          </div>
        </div>
        <section className="home-lab panel" aria-label={text.liveLab}>
          <Boundary>{screens && isReady ? <screens.LiveLab /> : <Starting />}</Boundary>
        </section>
      </section>
      <LabCards />
      <p className="home-own muted">
        {text.ownDeployment} <a href="#/import">{text.rehearse}</a>
      </p>
    </div>
  );
}
