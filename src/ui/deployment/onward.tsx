import { type ReactElement, useState } from 'react';
import type { Words } from '../../lab/deployment/words.ts';
import type { Scenario } from '../../lab/scenario/schema.ts';
import { download } from '../share/download.ts';
import { useText } from '../text/text.ts';
import { withImporter } from './importer.ts';
import { openInLab } from './state.ts';
import { DEPLOYMENT_TEXT } from './text.ts';
import { useWords } from './use-words.ts';

const SOME_TRAFFIC = [{ rate: 100 }];

export function Onward({ scenario }: { scenario: Scenario }): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  const inWords = useWords();
  const [exported, setExported] = useState<{ scenario: Scenario; remarks: Words[] }>();
  const save = (): void =>
    withImporter(async (importer) => download('deployment.yaml', await importer.yaml(scenario)));
  const exportZip = (): void =>
    withImporter(async (importer) => {
      const { bytes, remarks } = await importer.zip(scenario);
      download('redis-deployment.zip', bytes);
      setExported({ scenario, remarks });
    });
  return (
    <section className="panel deployment-onward" aria-label={text.onward}>
      <h2>{text.onward}</h2>
      <div className="deployment-buttons">
        <button className="button" onClick={() => openInLab({ load: SOME_TRAFFIC, ...scenario })}>
          {text.open}
        </button>
        <button className="button" onClick={save}>
          {text.save}
        </button>
        <button className="button" onClick={exportZip}>
          {text.export}
        </button>
      </div>
      <p className="muted">{text.exported}</p>
      {exported?.scenario === scenario &&
        exported.remarks.map((remark) => (
          <p key={remark.en} role="note" className="deployment-notice">
            {inWords(remark)}
          </p>
        ))}
    </section>
  );
}
