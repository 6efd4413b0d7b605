import { zipSync } from 'fflate';
import { withEngines } from '../redis/profiles/engines.ts';
import { type Arrangement, arranged, type DeployedNode, deployedNodesOf } from '../lab/deployment/arrange.ts';
import type { DrillOptions, DrillReport } from '../lab/deployment/drill/report.ts';
import type { Outcome, Trial } from '../lab/deployment/drill/trial.ts';
import { ADDRESS_WHY } from '../lab/deployment/import/address-reasons.ts';
import { isZip, unzipped } from '../lab/deployment/import/archives.ts';
import type { GivenFile } from '../lab/deployment/import/files.ts';
import type { Imported } from '../lab/deployment/import/import.ts';
import { IMPORT_LIMITS, isWorthReading } from '../lab/deployment/import/limits.ts';
import type { ImportOptions } from '../lab/deployment/import/options.ts';
import type { Note } from '../lab/deployment/import/report.ts';
import { say, type Words } from '../lab/deployment/words.ts';
import { InputError, type Problem } from '../lab/scenario/problems.ts';
import { readScenario, scenarioTextOf } from '../lab/scenario/read.ts';
import type { Scenario } from '../lab/scenario/schema.ts';
import { toYaml } from '../lab/scenario/write.ts';

export type { Arrangement, DeployedNode, GivenFile, Imported, ImportOptions, Note };

export interface Deployment {
  scenario: Scenario;
  nodes: DeployedNode[];
}

export interface PickedFile {
  name: string;
  file: File;
  isInFolder: boolean;
}

/** Each report holds a scenario for every row, so the page is not sent all of them. */
const PROGRESS_PERIOD_MS = 120;

/** The check of a scenario speaks only English, so the Chinese says what it means and then quotes it. */
function noteOn({ line, ...problem }: Problem, file: string): Note {
  const { message } = new InputError([problem]);
  const why = say(message, `场景的这一处写得不对。检查给出的说明（英文）：${message}`);
  return { status: 'refused', file, line, subject: file, why };
}

/** Reads, arranges and exports a deployment, and leads its drill. The runs themselves are played by the page's pool. */
export const importer = {
  /** Of a folder or an archive, only what may matter. */
  async read(picked: PickedFile[]): Promise<GivenFile[]> {
    const wanted = picked.filter(({ name, isInFolder }) => !isInFolder || isWorthReading(name));
    const read = wanted.slice(0, IMPORT_LIMITS.files + 1).map(async ({ name, file, isInFolder }) => {
      const mostBytes = isZip(name) ? IMPORT_LIMITS.totalBytes : IMPORT_LIMITS.fileBytes + 1;
      const content = new Uint8Array(await file.slice(0, mostBytes).arrayBuffer());
      return isZip(name) ? unzipped(name, content) : [{ name, content, isNamed: !isInFolder }];
    });
    return (await Promise.all(read)).flat();
  },

  async import(files: GivenFile[], options: ImportOptions): Promise<Imported> {
    const { importDeployment } = await import('../lab/deployment/import/import.ts');
    const imported = importDeployment(files, options);
    // The page shows the hosts themselves, and these guesses would be stale once a node has been moved.
    const guesses = [ADDRESS_WHY.oneMachine.en, ADDRESS_WHY.ownHost.en];
    return { ...imported, notes: imported.notes.filter(({ why }) => !guesses.includes(why?.en ?? '')) };
  },

  /** For a scenario that was saved earlier. */
  async open({ name, content }: GivenFile): Promise<Pick<Imported, 'scenario' | 'notes'>> {
    try {
      return {
        scenario: await readScenario(typeof content === 'string' ? content : await scenarioTextOf(content)),
        notes: [],
      };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { scenario: undefined, notes: error.problems.map((problem) => noteOn(problem, name)) };
    }
  },

  async arrange(imported: Scenario, arrangement: Arrangement): Promise<Deployment> {
    const scenario = await readScenario(JSON.parse(JSON.stringify(arranged(imported, arrangement))));
    return { scenario, nodes: deployedNodesOf(scenario) };
  },

  async drill(
    scenario: Scenario,
    options: DrillOptions,
    laneCount: number,
    play: (lane: number, trial: Trial) => Promise<Outcome>,
    onProgress: (report: DrillReport) => void,
  ): Promise<{ report: DrillReport } | { refusal: Words }> {
    const { drill, refusalOf } = await import('../lab/deployment/drill/drill.ts');
    const refusal = refusalOf(scenario, options);
    if (refusal) return { refusal };
    const lanes = Array.from({ length: laneCount }, (_, lane) => (trial: Trial) => play(lane, trial));
    let [sentAtMs, sentStage] = [-Infinity, ''];
    const report = await withEngines(() =>
      drill(scenario, options, lanes, (soFar) => {
        if (soFar.stage === sentStage && performance.now() - sentAtMs < PROGRESS_PERIOD_MS) return;
        [sentAtMs, sentStage] = [performance.now(), soFar.stage];
        onProgress(soFar);
      }),
    );
    return { report };
  },

  yaml: toYaml,

  async zip(scenario: Scenario): Promise<{ bytes: Uint8Array<ArrayBuffer>; remarks: Words[] }> {
    const { exportDeployment } = await import('../lab/deployment/export.ts');
    const { files, remarks } = exportDeployment(await readScenario(scenario));
    const bytes = zipSync(Object.fromEntries(files.map(({ path, content }) => [path, content])));
    return { bytes: bytes as Uint8Array<ArrayBuffer>, remarks };
  },
};

export type Importer = typeof importer;
