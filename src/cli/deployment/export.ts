import { lstat, mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { DEFAULT_FIRST_PORT, exportDeployment } from '../../lab/deployment/export.ts';
import { refuse } from '../../lab/scenario/problems.ts';
import { portNumber, scenarioFrom } from '../inputs.ts';

export function addExport(program: Command): void {
  program
    .command('export')
    .description('write a Compose file and configs that start the topology on real Redis')
    .argument('<scenario>')
    .requiredOption('--out <dir>', 'nothing in it is overwritten')
    .option('--port <n>', `the first node's; default: ${DEFAULT_FIRST_PORT}`, portNumber)
    .action(run);
}

async function run(source: string, { out, port }: { out: string; port?: number }): Promise<void> {
  // Windows has no such ids.
  const owner = process.getuid && `${process.getuid()}:${process.getgid?.()}`;
  const { files, nodes, remarks } = exportDeployment(await scenarioFrom(source), { firstPort: port, owner });
  const unwritten: typeof files = [];
  try {
    for (const { path, content } of files) {
      const target = join(out, path);
      if (!(await exists(target))) unwritten.push({ path: target, content });
      else if (!(await readFile(target)).equals(content))
        refuse(`${target} is there already and differs, so nothing was written; choose another folder`);
    }
    for (const { path, content } of unwritten) {
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, content, { flag: 'wx', mode: path.endsWith('.sh') ? 0o755 : 0o644 });
    }
  } catch (error) {
    refuse((error as Error).message);
  }
  for (const { en } of remarks) console.error(en);
  console.log(`Wrote ${out}. In it, run "docker compose up" or "sh start.sh".`);
  console.log(nodes.map((node) => `${node.name} 127.0.0.1:${node.port}`).join('\n'));
}

function exists(path: string): Promise<boolean> {
  return lstat(path).then(
    () => true,
    (error: NodeJS.ErrnoException) => error.code !== 'ENOENT',
  );
}
