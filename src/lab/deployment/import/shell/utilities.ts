import { isIpAddress } from '../../../../sim/addresses.ts';
import { isKnown } from '../variables.ts';
import { FILE_PROGRAMS } from './file-programs.ts';
import { FILTERS, tail } from './filters.ts';
import { Jump } from './flow.ts';
import { type Call, NotFollowed, type Program, type Status, statusOf, UnknownOutput } from './program.ts';
import type { Dialect } from './system.ts';
import { textAt } from './text.ts';

/** They change nothing that Redis depends on, and what they print is not known. */
const ONLOOKERS =
  'date ls ps df du free uname wc sort uniq stat pgrep netstat ss ifconfig ip nproc printenv clear sync sysctl tput logger readlink realpath jq which';
const LONG_SLEEP_SECONDS = 3600;

export function stay({ place }: Call): never {
  throw new Jump('stay', 0, place);
}

function shellOf(dialect?: Dialect): Program {
  return (call) => {
    const { shell, streams, place, name } = call;
    const count = [...call.args, ''].findIndex(
      (arg, index) => !arg.startsWith('-') && !/^-\w*o$/.test(call.args[index - 1] ?? ''),
    );
    const [options, [first, ...rest]] = [
      call.args
        .slice(0, count)
        .filter((arg) => /^-\w/.test(arg))
        .join(''),
      call.args.slice(count),
    ];
    // With nothing to run, it waits at its prompt.
    if (first === undefined && !streams.input) stay(call);
    const isInline = options.includes('c');
    const text = isInline ? textAt(place, first) : call.read(first === undefined ? [] : [first]);
    const words = isInline ? (rest.length > 0 ? rest : [name]) : [first ?? name, ...rest];
    return text
      ? shell.launch(text, dialect ?? shell.system.dialect, words, streams, options.includes('e'))
      : 127;
  };
}

/** Starts the rest of its words, after its options and so many operands of its own. */
function wrapper(ownCount: number): Program {
  return (call) =>
    call.start(call.args.slice(call.args.findIndex((arg) => !arg.startsWith('-'))).slice(ownCount));
}

function asUser(call: Call, user: string, words: readonly string[]): Status {
  return call.start(words, Object.assign(call.shell.child(), { user: user.split(':')[0] }));
}

function env(call: Call): Status {
  const shell = call.shell.child();
  const count = call.args.findIndex((arg) => !/^\w+=/.test(arg));
  if (count < 0) throw new UnknownOutput();
  for (const [name, ...value] of call.args.slice(0, count).map((arg) => arg.split('=')))
    shell.export(name, value.join('='));
  return call.start(call.args.slice(count), shell);
}

function addressesOf({ shell }: Call, name = ''): string[] {
  const addresses = isIpAddress(name) ? [name] : isKnown(name) ? shell.system.resolve(name) : undefined;
  if (!addresses) throw new UnknownOutput();
  return addresses;
}

function getent(call: Call): Status {
  const [database, name] = call.args;
  if (!/^a?hosts/.test(database)) throw new UnknownOutput();
  const addresses = addressesOf(call, name);
  const endings = database === 'hosts' ? [name] : [`STREAM ${name}`, 'DGRAM', 'RAW'];
  call.print(
    addresses.flatMap((address) => endings.map((ending) => `${address.padEnd(15)} ${ending}\n`)).join(''),
  );
  return addresses.length > 0 ? 0 : 2;
}

/** Whatever has an address is taken to answer, sooner or later. */
function probe(call: Call): Status {
  const name = call.args.find((arg) => !/^(-|\d+$)/.test(arg));
  const isThere = addressesOf(call, name).length > 0;
  call.print(`${call.shell.system.unknownOutput()}\n`);
  return statusOf(isThere);
}

/** Scripts pick an address out of its first line. */
function ping(call: Call): Status {
  const { system } = call.shell;
  const name = call.args.find((arg) => !/^(-|\d+$)/.test(arg));
  const [address] = addressesOf(call, name);
  if (!address) return 2;
  const ending = system.dialect === 'ash' ? ': 56 data bytes' : ' 56(84) bytes of data.';
  return call.print(`PING ${name} (${address})${ending}\n64 bytes from ${system.unknownOutput()}\n`);
}

/** Its first address is that of Docker's resolver. */
function nslookup(call: Call): Status {
  const [name] = call.args;
  const answers = addressesOf(call, name).map((address) => `Name:\t${name}\nAddress: ${address}\n`);
  call.print(
    `Server:\t\t127.0.0.11\nAddress:\t127.0.0.11${call.shell.system.dialect === 'ash' ? ':' : '#'}53\n\n`,
  );
  return answers.length > 0 ? call.print(`Non-authoritative answer:\n${answers.join('')}\n`) : 1;
}

function dig(call: Call): Status {
  if (!call.args.includes('+short')) return probe(call);
  const name = call.args.find((arg) => !/^([-+]|A$)/.test(arg));
  return call.print(
    addressesOf(call, name)
      .map((address) => `${address}\n`)
      .join(''),
  );
}

function hostname(call: Call): Status {
  const { system } = call.shell;
  const asksAddress = /^(-i|-I|--ip-address)$/.test(call.args[0] ?? '');
  if (asksAddress && system.addresses.length === 0) throw new UnknownOutput();
  return call.print(`${asksAddress ? system.addresses.join(' ') : system.hostname}\n`);
}

function id(call: Call): Status {
  if (call.args.join() !== '-u') throw new UnknownOutput();
  return call.print(`${call.shell.user.replace(/^root$/, '0').replace(/^\D.*/, '999')}\n`);
}

function look(call: Call): Status {
  call.print(`${call.shell.system.unknownOutput()}\n`);
  return /^(pgrep|which)$/.test(call.name) ? undefined : 0;
}

export const UTILITIES = new Map<string, Program>(
  Object.entries({
    ...FILTERS,
    ...FILE_PROGRAMS,
    ...Object.fromEntries(ONLOOKERS.split(' ').map((name) => [name, look])),
    sh: shellOf(),
    ash: shellOf('ash'),
    dash: shellOf('dash'),
    bash: shellOf('bash'),
    tini: wrapper(0),
    'dumb-init': wrapper(0),
    nohup: wrapper(0),
    sudo: wrapper(0),
    timeout: wrapper(1),
    gosu: (call) => asUser(call, call.args[0] ?? '', call.args.slice(1)),
    'su-exec': (call) => asUser(call, call.args[0] ?? '', call.args.slice(1)),
    command: (call) => (/^-[vV]$/.test(call.args[0] ?? '') ? void look(call) : call.start(call.args)),
    env,
    getent,
    dig,
    hostname,
    id,
    ping,
    nc: probe,
    nslookup,
    host: probe,
    whoami: (call) => call.print(`${call.shell.user}\n`),
    sleep: (call) =>
      /^inf|\d[dh]$/.test(call.args[0] ?? '') || Number(call.args[0]) >= LONG_SLEEP_SECONDS ? stay(call) : 0,
    tail: (call) => (call.args.some((arg) => /^-\w*f/i.test(arg)) ? stay(call) : tail(call)),
    xargs(call) {
      const words = call.knownLines([]).flatMap(({ text }) => text.split(/\s+/).filter(Boolean));
      if (call.args[0]?.startsWith('-')) throw new NotFollowed();
      return call.start([...(call.args.length > 0 ? call.args : ['echo']), ...words]);
    },
  } satisfies Record<string, Program>),
);
