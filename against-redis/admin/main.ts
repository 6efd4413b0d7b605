// Compares the command table, the directives, ACL rules and the server commands with real Redis 7.2.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compareCommandTables } from './command-table.ts';
import { compareDirectives } from './directives.ts';
import { compareProtocol } from './protocol.ts';
import { compareSession, fieldNames } from './session.ts';
import { Twins } from './twins.ts';
import { compareUsers } from './users.ts';

const SHOWN_DIFFERENCES = 25;

const CHECKS: [title: string, isSentinel: boolean, check: (twins: Twins) => Promise<unknown>][] = [
  ['command table', false, compareCommandTables],
  ['command table of a sentinel', true, compareCommandTables],
  ['INFO of a sentinel', true, (twins) => twins.compare('INFO', fieldNames)],
  ['directives', false, compareDirectives],
  ['ACL rules', false, compareUsers],
  ['malformed requests', false, compareProtocol],
  ['server commands', false, compareSession],
];

for (const [title, isSentinel, check] of CHECKS) {
  const dir = mkdtempSync(join(tmpdir(), 'redscope-admin-'));
  const twins = await Twins.start(isSentinel, dir);
  try {
    await check(twins);
  } finally {
    await twins.stop();
    rmSync(dir, { recursive: true });
  }
  const { differences, comparedCount } = twins;
  console.log(`${title}: ${differences.length} of ${comparedCount} replies differ`);
  for (const difference of differences.slice(0, SHOWN_DIFFERENCES)) console.log(difference);
  if (differences.length > 0) process.exitCode = 1;
}
