import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { spellPlace } from '../../lab/deployment/drill/report.ts';
import {
  COLLECTING_COMMANDS,
  COLLECTING_TOOLS,
  type CollectingTool,
  RESTARTERS,
  type Restarter,
} from '../../shared/collecting.ts';
import { countOf } from '../../shared/counts.ts';
import type { GivenFile } from '../../lab/deployment/import/files.ts';
import { importDeployment } from '../../lab/deployment/import/import.ts';
import type { Placement } from '../../lab/deployment/import/options.ts';
import { IMPORT_LIMITS, isWorthReading } from '../../lab/deployment/import/limits.ts';
import type { Note } from '../../lab/deployment/import/report.ts';
import { refuse } from '../../lab/scenario/problems.ts';
import { toYaml } from '../../lab/scenario/write.ts';
import { inNaturalOrder } from '../../shared/natural-order.ts';
import { headOf } from '../inputs.ts';

export function addImport(program: Command): void {
  program
    .command('import')
    .description('print a scenario made from deployment files, and a report on standard error')
    .argument(
      '[files...]',
      'configs, Compose files, the output of running nodes, dump.rdb; a folder; - for standard input',
    )
    .option(
      '--host <host=node,…>',
      'put these nodes on that host; may be repeated',
      addMembers('a host and its nodes, such as a=m1,s1'),
    )
    .option(
      '--zone <zone=host,…>',
      'put these hosts in that zone; may be repeated',
      addMembers('a zone and its hosts, such as east=a,b'),
    )
    .option('--include-data', "put a dump's keys in the scenario, and so in every link to it")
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

/** Reads `group=a,b`, and gives the group of each member that has been named so far. */
function addMembers(expected: string): (text: string, earlier?: Placement) => Placement {
  return (text, earlier) => {
    const [, group, members] = /^([a-z\d][\w.-]{0,62})=(.+)$/i.exec(text) ?? [];
    if (!group) throw new InvalidArgumentError(`Expected ${expected}.`);
    return { ...earlier, ...Object.fromEntries(members.split(',').map((member) => [member.trim(), group])) };
  };
}

interface Flags {
  host?: Placement;
  file?: string[];
  profile?: string[];
  zone?: Placement;
  includeData?: boolean;
  restart?: Restarter;
  commands?: CollectingTool;
  json?: boolean;
}

async function run(
  paths: string[],
  { host, zone, includeData, file, profile, restart, commands, json }: Flags,
): Promise<void> {
  if (commands) return void process.stdout.write(COLLECTING_COMMANDS[commands]);
  if (paths.length === 0)
    refuse('Name the files to import. For a running deployment, start with --commands.');
  const files = await filesAt(paths).catch((error: Error) => refuse(error.message));
  const { scenario, notes } = importDeployment(files, {
    placement: host,
    zones: zone,
    includeData,
    composeFiles: file,
    profiles: profile,
    restart,
  });
  if (!scenario) refuse(describe(notes.filter(({ status }) => status === 'refused' || status === 'missing')));
  process.stdout.write(json ? `${JSON.stringify(scenario)}\n` : toYaml(scenario));
  console.error(describe(notes));
  // A long report scrolls its start out of view, and that is where the gravest lines are.
  const graveCount = notes.filter(({ status }) => ['unknown', 'missing', 'warning'].includes(status)).length;
  if (graveCount > 0)
    console.error(
      `\n${countOf(graveCount, 'line needs', 'lines need')} your attention, at the top of this report.`,
    );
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
  for (const entry of entries.sort((a, b) => inNaturalOrder(a.name, b.name))) {
    const name = join(path, entry.name);
    if (!entry.isDirectory() && isWorthReading(entry.name)) yield name;
    // A folder is entered unless even a config file in it would be passed over, as in node_modules.
    else if (entry.isDirectory() && isWorthReading(`${entry.name}/.conf`)) yield* namesUnder(name);
  }
}

function describe(notes: readonly Note[]): string {
  const lines = notes.map(({ status, file, line, subject, why }) => {
    const place = file && `${spellPlace({ file, line })}: `;
    return `${status.replace('notModelled', 'not modelled').padEnd(12)} ${place}${subject}${why ? `  (${why.en})` : ''}`;
  });
  return lines.join('\n');
}
