import { type ReactElement, useEffect, useLayoutEffect, useRef } from 'react';
import { useController } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { keepDrilling } from './drilling.ts';
import { FileEditor } from './file-editor.tsx';
import { FixPanel } from './fix-panel.tsx';
import { Hosts } from './hosts.tsx';
import { resume } from './keeping.ts';
import { Losses } from './losses.tsx';
import { NoteGroups, NoteList } from './notes.tsx';
import { Onward } from './onward.tsx';
import { takeDropped } from './picking.ts';
import { Sources } from './sources.tsx';
import { useDeployment } from './state.ts';
import { DEPLOYMENT_TEXT } from './text.ts';
import { Refusal, Verdict } from './verdict.tsx';
import './deployment.css';

export default function DeploymentPage(): ReactElement {
  const { kept, pool } = useController();
  const deployment = useDeployment((state) => state.deployment);
  const editing = useDeployment((state) => state.editing);
  useLayoutEffect(() => resume(kept), [kept]);
  useLayoutEffect(() => keepDrilling(pool), [pool]);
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
      <Sources />
      <Results />
      {deployment && <Onward scenario={deployment.scenario} />}
      {editing && <FileEditor {...editing} />}
    </div>
  );
}

/** In the order of what the user must know: the verdict, the fix, and only then what they rest on. */
function Results(): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  const { scenario, notes = [] } = useDeployment((state) => state.imported) ?? {};
  const deployment = useDeployment((state) => state.deployment);
  const report = useDeployment((state) => state.drill?.report);
  const addition = useDeployment((state) => state.addition);
  const ref = useRef<HTMLDivElement>(null);
  // On a phone the results are below the screen when files are added.
  useEffect(() => {
    const top = ref.current?.getBoundingClientRect().top ?? 0;
    if (addition?.replaced.length === 0 && !addition.undecided && top > innerHeight / 2)
      ref.current?.scrollIntoView();
  }, [addition]);
  const warnings = notes.filter(({ status }) => status === 'warning');
  const details = notes.filter(
    ({ status }) => status === 'assumed' || status === 'notModelled' || status === 'used',
  );
  return (
    <div className="deployment-results" ref={ref}>
      {!scenario && notes.length > 0 ? <Refusal notes={notes} /> : <Verdict />}
      {report?.fix && <FixPanel fix={report.fix} />}
      {deployment && warnings.length > 0 && (
        <section className="panel" aria-label={text.warnings} data-tone="suspicion">
          <h2 className="toned">{text.warnings}</h2>
          <NoteList notes={warnings} />
        </section>
      )}
      {deployment && <Hosts nodes={deployment.nodes} />}
      {deployment && <Losses />}
      {deployment && details.length > 0 && (
        <section className="panel" aria-label={text.report}>
          <h2>{text.report}</h2>
          <NoteGroups notes={details} />
        </section>
      )}
    </div>
  );
}
