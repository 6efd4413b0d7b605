import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';

export type Child = ChildProcessByStdio<null, Readable, Readable>;

/** Reads the live process groups, a line at each change. When its input ends, it ends them. */
const JANITOR = 'while read line; do groups=$line; done; [ -z "$groups" ] || kill -9 $groups; rm -rf "$0"';

/**
 * A temporary folder and the processes that run in it. A shell that outlives this program clears
 * both away, so nothing is left however the program ends, SIGKILL included.
 */
export class Sandbox {
  readonly folder = mkdtempSync(join(tmpdir(), 'redscope-compare-'));
  private readonly children = new Set<Child>();
  private readonly janitor: ChildProcessByStdio<Writable, null, null>;
  private closing: Promise<void> | undefined;

  constructor() {
    this.janitor = spawn('sh', ['-c', JANITOR, this.folder], {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
  }

  /** In a process group of its own, which its forks share. Undefined once the sandbox is closing. */
  spawn(program: string, args: readonly string[], cwd: string): Child | undefined {
    if (this.closing) return undefined;
    const env = { ...process.env, TZ: 'UTC' };
    const child = spawn(program, args, { cwd, env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
    this.children.add(child);
    this.tellJanitor();
    child.on('exit', () => {
      killGroup(child);
      this.children.delete(child);
      this.tellJanitor();
    });
    return child;
  }

  async kill(child: Child | undefined): Promise<void> {
    if (!child || !this.children.has(child)) return;
    killGroup(child);
    await once(child, 'exit');
  }

  close(): Promise<void> {
    return (this.closing ??= this.clear());
  }

  private async clear(): Promise<void> {
    await Promise.all([...this.children].map((child) => this.kill(child)));
    this.janitor.stdin.end();
    await once(this.janitor, 'exit');
  }

  private tellJanitor(): void {
    this.janitor.stdin.write(`${[...this.children].map(({ pid }) => `-${pid}`).join(' ')}\n`);
  }
}

function killGroup({ pid }: Child): void {
  try {
    process.kill(-(pid as number), 'SIGKILL');
  } catch {
    // Nobody is left in it.
  }
}
