import type { ReactElement } from 'react';
import { type Restarter, RESTARTERS } from '../../shared/collecting.ts';
import { useText } from '../text/text.ts';
import { choose } from './importing.ts';
import { useDeployment } from './state.ts';
import { DEPLOYMENT_TEXT } from './text.ts';

/** What the files leave to the user. Each is offered only where it makes a difference. */
export function Choices(): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  const { profiles: named = [], hasDump, hasRunningNodes } = useDeployment((state) => state.imported) ?? {};
  const { profiles = [], includeData = false, restart = '' } = useDeployment((state) => state.choices);
  // One that newer files no longer have must still be there to untick.
  const offered = [...new Set([...named, ...profiles])];
  return (
    <>
      {offered.length > 0 && (
        <fieldset>
          <legend>{text.profiles}</legend>
          {offered.map((profile) => (
            <label key={profile}>
              <input
                type="checkbox"
                checked={profiles.includes(profile)}
                onChange={({ target }) =>
                  choose({
                    profiles: offered.filter((each) =>
                      each === profile ? target.checked : profiles.includes(each),
                    ),
                  })
                }
              />
              {profile}
            </label>
          ))}
        </fieldset>
      )}
      {hasRunningNodes && (
        <label className="deployment-choice">
          <b>{text.restart}</b>
          <select
            className="field"
            value={restart}
            onChange={({ target }) => choose({ restart: (target.value as Restarter) || undefined })}
          >
            <option value="">{text.unsaid}</option>
            {RESTARTERS.map((each) => (
              <option key={each} value={each}>
                {text.restarters[each]}
              </option>
            ))}
          </select>
        </label>
      )}
      {hasDump && (
        <fieldset>
          <legend>{text.data}</legend>
          <label>
            <input
              type="checkbox"
              checked={includeData}
              onChange={({ target }) => choose({ includeData: target.checked })}
            />
            {text.includeData}
          </label>
          <p className="muted">{text.includeDataWhy}</p>
        </fieldset>
      )}
    </>
  );
}
