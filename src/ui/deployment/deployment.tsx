import { type ReactElement, useLayoutEffect } from 'react';
import type { Scenario } from '../../lab/scenario/schema.ts';
import { download } from '../share/download.ts';
import { useController } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { DrillTable } from './drill-table.tsx';
import { Hosts } from './hosts.tsx';
import { Notes } from './notes.tsx';
import { takeDropped } from './picking.ts';
import { Sources } from './sources.tsx';
import { isGrave, openInLab, resume, useDeployment, withImporter } from './store.ts';
import { DEPLOYMENT_TEXT } from './text.ts';
import './deployment.css';

export default function DeploymentPage(): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  const deployment = useDeployment((state) => state.deployment);
  const refusal = useDeployment((state) => state.refusal);
  const grave = (refusal ?? deployment?.notes ?? []).filter(isGrave);
  const isRestored = useDeployment((state) => state.restored !== undefined);
  const { kept } = useController();
  useLayoutEffect(() => resume(kept), [kept]);
  return (
    <div
      className="deployment"
      onDragOver={(event) => event.dataTransfer.types.includes('Files') && event.preventDefault()}
      onDrop={(event) => {
        if (event.dataTransfer.files.length === 0) return;
        event.preventDefault();
        takeDropped(event.dataTransfer);
      }}
    >
      <div>
        <Sources />
        {deployment && <Onward scenario={deployment.scenario} />}
      </div>
      <div>
        {grave.length > 0 && (
          <div className="panel" role="alert">
            {refusal && <h2>{text.refused}</h2>}
            <Notes notes={grave} />
          </div>
        )}
        {deployment && <Hosts nodes={deployment.nodes} />}
        <DrillTable />
        {deployment && !isRestored && (
          <section className="panel" aria-label={text.report}>
            <h2>{text.report}</h2>
            <Notes notes={deployment.notes.filter((note) => !isGrave(note))} />
          </section>
        )}
      </div>
    </div>
  );
}

function Onward({ scenario }: { scenario: Scenario }): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  return (
    <section className="panel" aria-label={text.onward}>
      <div className="deployment-buttons">
        <button className="button" onClick={() => openInLab({ ...scenario, load: [{ rate: 100 }] })}>
          {text.open}
        </button>
        <button
          className="button"
          onClick={() =>
            withImporter(async (importer) => download('deployment.yaml', await importer.yaml(scenario)))
          }
        >
          {text.save}
        </button>
        <button
          className="button"
          onClick={() =>
            withImporter(async (importer) => download('redis-deployment.zip', await importer.zip(scenario)))
          }
        >
          {text.export}
        </button>
      </div>
      <p className="muted">{text.exported}</p>
    </section>
  );
}
