import type { ReactElement } from 'react';
import { LAB_GROUPS } from '../app/labs.ts';
import { useNavigationState } from '../app/use-navigation.ts';
import { usePreferences } from '../state/preferences.ts';
import { useSystemTheme } from '../theme/use-system-theme.ts';

export function LabCards(): ReactElement {
  const language = usePreferences((all) => all.language);
  return (
    <div className="home-groups">
      {LAB_GROUPS.map(({ title, labs }) => (
        <section key={title.en}>
          <h2>{title[language]}</h2>
          <ul>
            {labs.map((lab) => (
              <li key={lab.id}>
                <a className="panel" href={`#/${lab.id}`}>
                  <CardPicture labId={lab.id} />
                  <b>{lab.title[language]}</b> <span className="muted">{lab.question[language]}</span>
                </a>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

/** It would compete with the live lab for a slow connection, so it waits until that has opened, or failed to. */
function CardPicture({ labId }: { labId: string }): ReactElement {
  const systemTheme = useSystemTheme();
  const theme = usePreferences((all) => all.theme) ?? systemTheme;
  const pictureOf = useNavigationState(({ hasOpened, screens }) =>
    hasOpened ? screens?.cardPictureOf : undefined,
  );
  return <img src={pictureOf?.(labId, theme)} alt="" loading="lazy" />;
}
