import type { ReactElement } from 'react';
import { Popup } from '../common/popup.tsx';
import { usePreferences } from '../state/preferences.ts';
import { defineText, useText } from '../text/text.ts';
import { LAB_GROUPS, labAt } from './labs.ts';
import { usePlace } from './use-navigation.ts';

const TEXT = defineText({ en: { labs: 'Labs' }, zh: { labs: '实验' } });

/** Every lab with the question that it answers, grouped by what a visitor came for. */
export function LabsMenu(): ReactElement {
  const text = useText(TEXT);
  const language = usePreferences((preferences) => preferences.language);
  const { page } = usePlace();
  return (
    <Popup label={text.labs} className={labAt(page.id) ? 'labs-button current' : 'labs-button'}>
      {(close) => (
        <div className="labs-menu">
          {LAB_GROUPS.map(({ title, labs, further = [] }) => (
            <section key={title.en}>
              <h2>{title[language]}</h2>
              {[...labs, ...further].map((lab) => (
                <a
                  key={lab.id}
                  href={`#/${lab.id}`}
                  aria-current={lab.id === page.id ? 'page' : undefined}
                  onClick={close}
                >
                  <b>{lab.title[language]}</b> <span className="muted">{lab.question?.[language]}</span>
                </a>
              ))}
            </section>
          ))}
        </div>
      )}
    </Popup>
  );
}
