import { type ReactElement, useEffect, useState } from 'react';
import { useNavigation } from '../app/use-navigation.ts';
import { Dialog } from '../common/dialog.tsx';
import type { LessonPlace } from '../lessons/flow.ts';
import { usePreferences } from '../state/preferences.ts';
import { useText } from '../text/text.ts';
import { KEPT_NAMES } from './kept-values.ts';
import { KEPT_DAYS, type Version } from './saved-lab.ts';
import { STORAGE_TEXT } from './text.ts';
import './storage.css';

/** Starts the lab afresh, or goes back to a version of it that was replaced or that another tab made. */
export default function WorkDialog({ onClose }: { onClose: () => void }): ReactElement {
  const text = useText(STORAGE_TEXT);
  const language = usePreferences((preferences) => preferences.language);
  const navigation = useNavigation();
  const [versions, setVersions] = useState<Version[]>();
  useEffect(() => void navigation.otherVersions().then(setVersions), [navigation]);
  const times = new Intl.DateTimeFormat(language, { dateStyle: 'medium', timeStyle: 'medium' });
  const go = (version?: Version): void => {
    void (version ? navigation.openVersion(version) : navigation.startAfresh());
    onClose();
  };
  const describe = ({ run, values }: Version): string => {
    const place = values[KEPT_NAMES.lessonPlace] as LessonPlace | undefined;
    const parts = [
      run?.isOwnScenario && (run.title ?? text.ownScenario),
      run && run.actionCount > 0 && text.actions(run.actionCount),
      place && text.step(place.index + 1),
      KEPT_NAMES.scenarioDraft in values && text.draft,
    ];
    return parts.filter(Boolean).join(text.separator) || text.settings;
  };
  return (
    <Dialog title={text.title} onClose={onClose}>
      <p className="muted">{text.about}</p>
      <div className="work-row">
        <span>{text.afreshHint}</span>
        <button type="button" className="button primary" onClick={() => go()}>
          {text.afresh}
        </button>
      </div>
      <section className="work-earlier" aria-label={text.earlier}>
        <h3>{text.earlier}</h3>
        <p className="muted">
          {text.earlierHint(KEPT_DAYS)} {versions?.length === 0 && text.none}
        </p>
        <ul>
          {versions?.map((version) => (
            <li key={version.owner} className="work-row">
              <span>
                <b>{describe(version)}</b>
                <small className="muted">
                  {times.format(version.stamp.changedAt || version.stamp.openedAt)}
                </small>
              </span>
              <button type="button" className="button" onClick={() => go(version)}>
                {text.open}
              </button>
            </li>
          ))}
        </ul>
      </section>
    </Dialog>
  );
}
