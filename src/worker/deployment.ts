import { expose } from 'comlink';
import { zipSync } from 'fflate';
import { drill } from '../lab/deployment/drill/drill.ts';
import type { DrillReport as Progress } from '../lab/deployment/drill/report.ts';
import { playLoss } from '../lab/deployment/drill/trial.ts';
import { exportDeployment } from '../lab/deployment/export.ts';
import type { GivenFile } from '../lab/deployment/import/files.ts';
import type { Placement } from '../lab/deployment/import/options.ts';
import { IMPORT_LIMITS, isWorthReading } from '../lab/deployment/import/limits.ts';
import type { Note } from '../lab/deployment/import/report.ts';
import { readScenario } from '../lab/scenario/read.ts';
import { type RosterEntry, rosterOf } from '../lab/scenario/roster.ts';
import type { Scenario } from '../lab/scenario/schema.ts';
import { toYaml } from '../lab/scenario/write.ts';

export type { GivenFile, Note, Placement, Progress };

/** With the shard that it starts in, counted from 0, if it is a master or a replica. */
export type DeployedNode = RosterEntry & { shard: number | undefined };

export interface Deployment {
  scenario: Scenario;
  nodes: DeployedNode[];
  notes: Note[];
}

function nodesOf({ topology }: Scenario): DeployedNode[] {
  const roster = rosterOf(topology);
  const byName = new Map(roster.map((node) => [node.name, node]));
  const masters = roster.filter(({ role }) => role === 'master');
  const shardOf = (node?: RosterEntry): number | undefined =>
    node && (node.role === 'master' ? masters.indexOf(node) : shardOf(byName.get(node.replicaOf ?? '')));
  return roster.map((node) => ({ ...node, shard: shardOf(node) }));
}

/** A worker apart from the lab's. A drill gets one to itself, which is ended to cancel it. */
const importer = {
  /** Of a dropped folder, only what may matter. */
  async read(picked: { name: string; file: File; isInFolder: boolean }[]): Promise<GivenFile[]> {
    const wanted = picked.filter(({ name, isInFolder }) => !isInFolder || isWorthReading(name));
    return Promise.all(
      wanted.slice(0, IMPORT_LIMITS.files + 1).map(async ({ name, file }) => ({
        name,
        content: new Uint8Array(await file.slice(0, IMPORT_LIMITS.fileBytes + 1).arrayBuffer()),
      })),
    );
  },

  /** Only the notes, when it is refused. */
  async import(files: GivenFile[], placement: Placement): Promise<Deployment | Note[]> {
    const { importDeployment } = await import('../lab/deployment/import/import.ts');
    const { scenario, notes } = importDeployment(files, { placement });
    return scenario ? { scenario, notes, nodes: nodesOf(scenario) } : notes;
  },

  /** For a scenario whose files are no longer at hand. */
  async move(scenario: Scenario, placement: Placement, notes: Note[]): Promise<Deployment> {
    const nodes = { ...scenario.topology.nodes };
    for (const [name, host] of Object.entries(placement)) nodes[name] = { ...nodes[name], host };
    const moved = await readScenario({ ...scenario, topology: { ...scenario.topology, nodes } });
    return { scenario: moved, notes, nodes: nodesOf(moved) };
  },

  async drill(scenario: Scenario, onProgress: (progress: Progress) => void): Promise<void> {
    await drill(await readScenario(scenario), { seeksFix: false }, [playLoss], onProgress);
  },

  yaml: toYaml,

  async zip(scenario: Scenario): Promise<Uint8Array<ArrayBuffer>> {
    const { files } = exportDeployment(await readScenario(scenario));
    return zipSync(
      Object.fromEntries(files.map(({ path, content }) => [path, content])),
    ) as Uint8Array<ArrayBuffer>;
  },
};

export type Importer = typeof importer;

expose(importer);
