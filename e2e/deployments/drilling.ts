import { drill } from '../../src/lab/deployment/drill/drill.ts';
import type { DrillOptions, DrillReport } from '../../src/lab/deployment/drill/report.ts';
import { playLoss } from '../../src/lab/deployment/drill/trial.ts';
import { importDeployment } from '../../src/lab/deployment/import/import.ts';
import { checkScenario } from '../../src/lab/scenario/check.ts';
import type { Deployment } from './pairs/pair.ts';

/** Imports the files and drills them, on one seed and without a fix unless the options ask for one. */
export async function importAndDrill(
  deployment: Deployment,
  options: DrillOptions = {},
): Promise<DrillReport> {
  const { files, hosts, zones, nameMissDelay, ...limits } = deployment;
  const placement = Object.fromEntries(
    Object.entries(hosts ?? {}).flatMap(([host, services]) => services.map((service) => [service, host])),
  );
  const given = Object.entries(files).map(([name, content]) => ({ name, content }));
  const { scenario, notes } = importDeployment(given, { placement, zones });
  if (!scenario) {
    const [{ file, line, why }] = notes.filter(({ status }) => status === 'refused');
    throw new Error(`The import was refused: ${file}:${line} ${why?.en}`);
  }
  const isOneMachine = 'compose.yaml' in files && !hosts;
  return drill(
    checkScenario({
      ...scenario,
      topology: { ...scenario.topology, ...(nameMissDelay && { nameMissDelay }) },
    }),
    { seeds: [1, 1], seeksFix: false, lose: isOneMachine ? ['node'] : undefined, ...limits, ...options },
    [playLoss],
  );
}
