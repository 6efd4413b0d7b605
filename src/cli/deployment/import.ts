import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import {
  COLLECTING_COMMANDS,
  COLLECTING_TOOLS,
  type CollectingTool,
  RESTARTERS,
  type Restarter,
} from '../../shared/collecting.ts';
import type { GivenFile } from '../../lab/deployment/import/files.ts';
import { importDeployment } from '../../lab/deployment/import/import.ts';
import type { Placement } from '../../lab/deployment/import/options.ts';
import { IMPORT_LIMITS, isWorthReading } from '../../lab/deployment/import/limits.ts';
import type { Note } from '../../lab/deployment/import/report.ts';
import { refuse } from '../../lab/scenario/problems.ts';
import { toYaml } from '../../lab/scenario/write.ts';
import { headOf } from '../inputs.ts';

export function addImport(program: Command): void {
  program
    .command('import')
    .description('print a scenario made from deployment files, and a report on standard error')
    .argument(
      '[files...]',
      'configs, Compose files, the output of running nodes, dump.rdb; a folder; - for standard input',
    )
    .option('--host <host=node,…>', 'put these nodes on that host; may be repeated', addPlacement)
    .option(
      '-f, --file <file>',
      'merge these Compose files, as docker compose -f does; may be repeated',
      collect,
    )
    .option('--profile <name>', 'also start the services of this Compose profile; may be repeated', collect)
    .addOption(new Option('--restart <what>', 'what restarts running nodes that die').choices(RESTARTERS))
    .addOption(
      new Option('--commands [tool]', 'print the commands that collect the output of running nodes')
        .choices(COLLECTING_TOOLS)
        .preset(COLLECTING_TOOLS[0]),
    )
    .option('--json', 'print the scenario as JSON')
    .action(run);
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function addPlacement(text: string, placement: Placement = {}): Placement {
  const [, host, nodes] = /^([a-z\d][\w.-]{0,62})=(.+)$/i.exec(text) ?? [];
  if (!host) throw new InvalidArgumentError('Expected a host and its nodes, such as a=m1,s1.');
  return { ...placement, ...Object.fromEntries(nodes.split(',').map((node) => [node.trim(), host])) };
}

interface Flags {
  host?: Placement;
  file?: string[];
  profile?: string[];
  restart?: Restarter;
  commands?: CollectingTool;
  json?: boolean;
}

async function run(paths: string[], { host, file, profile, restart, commands, json }: Flags): Promise<void> {
  if (commands) return void process.stdout.write(COLLECTING_COMMANDS[commands]);
  if (paths.length === 0)
    refuse('Name the files to import. For a running deployment, start with --commands.');
  const files = await filesAt(paths).catch((error: Error) => refuse(error.message));
  const { scenario, notes } = importDeployment(files, {
    placement: host,
    composeFiles: file,
    profiles: profile,
    restart,
  });
  if (!scenario) refuse(describe(notes.filter(({ status }) => status === 'refused' || status === 'missing')));
  // The gravest come last, where a terminal leaves them in view.
  const statuses = [...new Set(notes.map(({ status }) => status))].reverse();
  process.stdout.write(json ? `${JSON.stringify(scenario)}\n` : toYaml(scenario));
  console.error(describe(statuses.flatMap((status) => notes.filter((note) => note.status === status))));
}

/** It stops just past a limit, which the import then names. */
async function filesAt(paths: readonly string[]): Promise<GivenFile[]> {
  const files = new Map<string, GivenFile>();
  let sizeBytes = 0;
  for (const path of paths) {
    for await (const name of namesUnder(path)) {
      if (files.has(name)) continue;
      const content = await headOf(
        name === '-' ? process.stdin : createReadStream(name),
        IMPORT_LIMITS.fileBytes,
      );
      files.set(name, { name: name === '-' ? 'input' : name, content, isNamed: paths.includes(name) });
      sizeBytes += Math.min(content.length, IMPORT_LIMITS.fileBytes);
      if (files.size > IMPORT_LIMITS.files || sizeBytes > IMPORT_LIMITS.totalBytes)
        return [...files.values()];
    }
  }
  return [...files.values()];
}

async function* namesUnder(path: string): AsyncGenerator<string> {
  const status = path === '-' ? undefined : await stat(path).catch(() => refuse(`${path}: no such file`));
  if (!status?.isDirectory()) return yield path;
  const entries = await readdir(path, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))) {
    const name = join(path, entry.name);
    if (!entry.isDirectory() && isWorthReading(entry.name)) yield name;
    else if (entry.isDirectory() && isWorthReading(`${entry.name}/.conf`)) yield* namesUnder(name);
  }
}

function describe(notes: readonly Note[]): string {
  const lines = notes.map(({ status, file, line, subject, why }) => {
    const place = file && `${file}${line ? `:${line}` : ''}: `;
    return `${status.replace('notModelled', 'not modelled').padEnd(12)} ${place}${subject}${why ? `  (${why.en})` : ''}`;
  });
  return lines.join('\n');
}
