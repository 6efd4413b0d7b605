import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { type Command, InvalidArgumentError } from 'commander';
import type { GivenFile } from '../../lab/deployment/import/files.ts';
import { importDeployment, type Placement } from '../../lab/deployment/import/import.ts';
import { IMPORT_LIMITS, isWorthReading } from '../../lab/deployment/import/limits.ts';
import type { Note } from '../../lab/deployment/import/report.ts';
import { toYaml } from '../../lab/scenario/write.ts';
import { refuse } from '../inputs.ts';

export function addImport(program: Command): void {
  program
    .command('import')
    .description('print a scenario made from deployment files, and a report on standard error')
    .argument(
      '<files...>',
      'configs, Compose files, CLUSTER NODES output, dump.rdb; a folder; - for standard input',
    )
    .option('--host <host=node,…>', 'put these nodes on that host; may be repeated', addPlacement)
    .option('--json', 'print the scenario as JSON')
    .action(run);
}

function addPlacement(text: string, placement: Placement = {}): Placement {
  const [, host, nodes] = /^([a-z\d][\w.-]{0,62})=(.+)$/i.exec(text) ?? [];
  if (!host) throw new InvalidArgumentError('Expected a host and its nodes, such as a=m1,s1.');
  return { ...placement, ...Object.fromEntries(nodes.split(',').map((node) => [node.trim(), host])) };
}

async function run(paths: string[], { host, json }: { host?: Placement; json?: boolean }): Promise<void> {
  const names = [...new Set((await Promise.all(paths.map(namesUnder))).flat())];
  if (names.length > IMPORT_LIMITS.files)
    refuse(`expected at most ${IMPORT_LIMITS.files} files, but found ${names.length}`);
  const { scenario, notes } = importDeployment(await Promise.all(names.map(read)), host);
  if (!scenario) refuse(describe(notes.filter(({ status }) => status === 'refused' || status === 'missing')));
  // The gravest come last, where a terminal leaves them in view.
  const statuses = [...new Set(notes.map(({ status }) => status))].reverse();
  process.stdout.write(json ? `${JSON.stringify(scenario)}\n` : toYaml(scenario));
  console.error(describe(statuses.flatMap((status) => notes.filter((note) => note.status === status))));
}

async function namesUnder(path: string): Promise<string[]> {
  const status = path === '-' ? undefined : await stat(path).catch(() => refuse(`${path}: no such file`));
  if (!status?.isDirectory()) return [path];
  const entries = await readdir(path, { withFileTypes: true });
  const inside = entries.map(async (entry) => {
    const name = join(path, entry.name);
    if (entry.isDirectory()) return isWorthReading(`${entry.name}/.conf`) ? namesUnder(name) : [];
    return isWorthReading(entry.name) ? [name] : [];
  });
  return (await Promise.all(inside)).flat().sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
}

async function read(name: string): Promise<GivenFile> {
  const source = name === '-' ? process.stdin : createReadStream(name, { end: IMPORT_LIMITS.fileBytes });
  const content = await buffer(source).catch((error: Error) => refuse(error.message));
  return { name: name === '-' ? 'input' : name, content };
}

function describe(notes: readonly Note[]): string {
  const lines = notes.map(({ status, file, line, subject, why }) => {
    const place = file && `${file}${line ? `:${line}` : ''}: `;
    return `${status.replace('notModelled', 'not modelled').padEnd(12)} ${place}${subject}${why ? `  (${why.en})` : ''}`;
  });
  return lines.join('\n');
}
