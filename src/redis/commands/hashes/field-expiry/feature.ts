import type { Feature } from '../../../server/feature.ts';
import type { InfoFields } from '../../../server/info.ts';
import type { Server } from '../../../server/server.ts';
import type { CommandSpec } from '../../command.ts';
import { commandGroup } from '../../group.ts';
import { key } from '../../key-specs.ts';
import { TIME_SYNTAX, type TimeUnit } from '../../keys/deadlines.ts';
import { FAST_READ } from '../../spec-parts.ts';
import { expire, getAndDelete, getAndExpire, persist, readDeadlines, setAndExpire } from './commands.ts';
import type { Dialect } from './dialect.ts';
import { FieldExpiry } from './expiry.ts';

const FIELDS = 'FIELDS numfields field [field ...]';
export const HSETEX_SYNTAX = `[FNX | FXX] [${TIME_SYNTAX} | KEEPTTL] FIELDS numfields field value [field value ...]`;
const UPDATE = { flags: 'write fast', keys: [key(1, 'RW update')] };

function commandsIn(dialect: Dialect): CommandSpec[] {
  const setter = (name: string, unit: TimeUnit, argument: string, summary: string): CommandSpec => ({
    ...UPDATE,
    name,
    arity: -6,
    syntax: `key ${argument} [NX | XX | GT | LT] ${FIELDS}`,
    summary,
    run: (client, args) => expire(client, args, unit, dialect),
  });
  const getter = (name: string, unit: TimeUnit, summary: string): CommandSpec => ({
    ...FAST_READ,
    name,
    arity: -5,
    syntax: `key ${FIELDS}`,
    summary,
    run: (client, args) => readDeadlines(client, args, unit, dialect),
  });
  return [
    setter('hexpire', 'EX', 'seconds', 'Has fields of a hash vanish after some seconds.'),
    setter('hpexpire', 'PX', 'milliseconds', 'Has fields of a hash vanish after some milliseconds.'),
    setter('hexpireat', 'EXAT', 'unix-time-seconds', 'Has fields of a hash vanish at a Unix time.'),
    setter(
      'hpexpireat',
      'PXAT',
      'unix-time-milliseconds',
      'Has fields vanish at a Unix time in milliseconds.',
    ),
    getter('httl', 'EX', 'Tells how many seconds fields have left.'),
    getter('hpttl', 'PX', 'Tells how many milliseconds fields have left.'),
    getter('hexpiretime', 'EXAT', 'Tells the Unix time when fields will vanish.'),
    getter('hpexpiretime', 'PXAT', 'Tells the Unix time, in milliseconds, when fields will vanish.'),
    {
      ...UPDATE,
      name: 'hpersist',
      arity: -5,
      syntax: `key ${FIELDS}`,
      summary: 'Lets fields stay for good.',
      run: (client, args) => persist(client, args, dialect),
    },
    {
      name: 'hgetdel',
      arity: -5,
      flags: 'write fast',
      keys: [key(1, 'RW access delete')],
      syntax: `key ${FIELDS}`,
      summary: 'Reads fields and removes them.',
      run: (client, args) => getAndDelete(client, args, dialect),
    },
    {
      name: 'hgetex',
      arity: -5,
      flags: 'write fast',
      keys: [key(1, 'RW access update')],
      syntax: `key [${TIME_SYNTAX} | PERSIST] ${FIELDS}`,
      summary: 'Reads fields, and can change when they vanish.',
      run: (client, args) => getAndExpire(client, args, dialect),
    },
    {
      ...UPDATE,
      name: 'hsetex',
      arity: -6,
      flags: 'write denyoom fast',
      syntax: `key ${HSETEX_SYNTAX}`,
      summary: 'Stores fields, and can say when they vanish.',
      run: (client, args) => setAndExpire(client, args, dialect),
    },
  ];
}

/** The commands, the active expiry of fields and the counters of INFO, in that dialect. */
export function fieldExpiryIn(
  dialect: Dialect,
  statsOf: (expiry: FieldExpiry) => InfoFields,
): Feature & { install(server: Server): void } {
  return {
    commands: [commandGroup('hash', 'hash', commandsIn(dialect))],
    install(server) {
      if (server.isSentinel) return;
      const expiry = server.part(FieldExpiry);
      server.hooks.cron.on(() => expiry.runCycle(dialect));
      server.info.add('Stats', () => statsOf(expiry));
    },
  };
}
