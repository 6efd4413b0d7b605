import type { Arrangement, GivenFile, ImportOptions } from '../../worker/deployment.ts';
import { isScenario, withAdded } from './file-list.ts';
import { holdsImportedData, withoutImportedData } from './imported-data.ts';
import { withImporter } from './importer.ts';
import { type DeploymentState, EXAMPLE, UNARRANGED, useDeployment } from './state.ts';

const { getState, setState } = useDeployment;

export function addFiles(added: readonly GivenFile[]): void {
  if (added.length === 0) return;
  const { files, isExample } = getState();
  const before = isExample ? [] : files;
  const addition = withAdded(before, added);
  // A saved scenario has its own hosts, and the example's are not the user's.
  if (isExample || (added.length === 1 && isScenario(added[0]))) setState({ arrangement: UNARRANGED });
  setFiles(addition.files, { ...addition, withBoth: [...before, ...added] });
}

export function setFiles(files: GivenFile[], addition?: DeploymentState['addition']): void {
  if (files.length === 0) setState({ ...EXAMPLE, pasted: getState().pasted }, true);
  // What is on the page is about the files before these, so it goes at once.
  else
    setState({
      files,
      addition,
      isExample: false,
      restored: undefined,
      imported: undefined,
      deployment: undefined,
    });
  importFiles();
}

export function choose(choices: ImportOptions): void {
  setState((state) => ({ choices: { ...state.choices, ...choices }, deployment: undefined }));
  importFiles();
}

export function arrange({ placement, zones }: Partial<Arrangement>): void {
  const before = getState().arrangement;
  setArrangement({ placement: { ...before.placement, ...placement }, zones: { ...before.zones, ...zones } });
}

export function setArrangement(arrangement: Arrangement): void {
  setState({ arrangement });
  arrangeNodes();
}

export function importFiles(): void {
  const { files, choices, restored } = getState();
  const isWanted = (): boolean => getState().files === files && getState().choices === choices;
  withImporter(async (importer) => {
    if (!isWanted()) return;
    const isSaved = files.length === 1 && isScenario(files[0]);
    const read: DeploymentState['imported'] =
      restored ?? (await (isSaved ? importer.open(files[0]) : importer.import(files, choices)));
    if (!isWanted()) return;
    const { scenario } = read;
    const imported =
      scenario && isSaved && holdsImportedData(scenario)
        ? { ...read, hasDump: true, scenario: choices.includeData ? scenario : withoutImportedData(scenario) }
        : read;
    setState({ imported, problem: undefined, ...(!scenario && { deployment: undefined }) });
    arrangeNodes();
  });
}

function arrangeNodes(): void {
  withImporter(async (importer) => {
    const { imported, arrangement } = getState();
    if (!imported?.scenario) return;
    const arranged = await importer.arrange(imported.scenario, arrangement).then(
      (deployment): Partial<DeploymentState> => ({ deployment, problem: undefined }),
      ({ message }: Error): Partial<DeploymentState> => ({ problem: { kind: 'hosts', error: message } }),
    );
    if (getState().imported === imported && getState().arrangement === arrangement) setState(arranged);
  });
}
