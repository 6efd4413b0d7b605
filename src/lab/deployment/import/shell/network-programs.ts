// Programs that tell a script about addresses. They print what the real ones do, as scripts cut that up.
import { isIpAddress } from '../../../../sim/addresses.ts';
import { isKnown } from '../variables.ts';
import { type Call, type Program, type Status, statusOf, UnknownOutput } from './program.ts';

function addressesOf({ shell }: Call, name = ''): string[] {
  const addresses = isIpAddress(name) ? [name] : isKnown(name) ? shell.system.resolve(name) : undefined;
  if (!addresses) throw new UnknownOutput();
  return addresses;
}

/** The first word that is neither an option nor an option's number. */
function hostIn({ args }: Call): string | undefined {
  return args.find((arg) => !/^([-+]|\d+$|A$)/.test(arg));
}

function printLines(call: Call, lines: readonly string[]): 0 {
  return call.print(lines.map((line) => `${line}\n`).join(''));
}

function getent(call: Call): Status {
  const [database, name] = call.args;
  if (!/^a?hosts/.test(database)) throw new UnknownOutput();
  const addresses = addressesOf(call, name);
  const endings = database === 'hosts' ? [name] : [`STREAM ${name}`, 'DGRAM', 'RAW'];
  printLines(
    call,
    addresses.flatMap((address) => endings.map((ending) => `${address.padEnd(15)} ${ending}`)),
  );
  return addresses.length > 0 ? 0 : 2;
}

/** Whatever has an address is taken to answer, sooner or later. */
function probe(call: Call): Status {
  const isThere = addressesOf(call, hostIn(call)).length > 0;
  call.print(`${call.shell.system.unknownOutput()}\n`);
  return statusOf(isThere);
}

function ping(call: Call): Status {
  const [{ system }, name] = [call.shell, hostIn(call)];
  const [address] = addressesOf(call, name);
  if (!address) return 2;
  const time = `ttl=64 time=${system.unknownOutput()}`;
  return printLines(
    call,
    system.dialect === 'ash'
      ? [`PING ${name} (${address}): 56 data bytes`, `64 bytes from ${address}: seq=0 ${time}`]
      : [`PING ${name} (${address}) 56(84) bytes of data.`, `64 bytes from ${system.unknownOutput()}`],
  );
}

/** Its first address is that of Docker's resolver. */
function nslookup(call: Call): Status {
  const name = hostIn(call);
  const answers = addressesOf(call, name).flatMap((address) => [`Name:\t${name}`, `Address: ${address}`]);
  const portMark = call.shell.system.dialect === 'ash' ? ':' : '#';
  printLines(call, ['Server:\t\t127.0.0.11', `Address:\t127.0.0.11${portMark}53`, '']);
  return answers.length > 0 ? printLines(call, ['Non-authoritative answer:', ...answers, '']) : 1;
}

function host(call: Call): Status {
  const name = hostIn(call);
  const lines = addressesOf(call, name).map((address) => `${name} has address ${address}`);
  printLines(call, lines.length > 0 ? lines : [`Host ${name} not found: 3(NXDOMAIN)`]);
  return statusOf(lines.length > 0);
}

function hostname(call: Call): Status {
  const { system } = call.shell;
  const asksAddress = /^(-i|-I|--ip-address)$/.test(call.args[0] ?? '');
  if (asksAddress && system.addresses.length === 0) throw new UnknownOutput();
  return call.print(`${asksAddress ? system.addresses.join(' ') : system.hostname}\n`);
}

/** With several networks, which of them is eth0 is not known. */
function addressOfInterface({ shell: { system }, name }: Call): string {
  if (system.addresses.length !== 1 || !system.hasProgram(name)) throw new UnknownOutput();
  return system.addresses[0];
}

function ifconfig(call: Call): Status {
  const { system } = call.shell;
  if (call.args.join() !== 'eth0') throw new UnknownOutput();
  const [address, rest] = [addressOfInterface(call), system.unknownOutput()];
  return printLines(
    call,
    system.dialect === 'ash'
      ? [`eth0      Link encap:Ethernet  ${rest}`, `          inet addr:${address}  Bcast:${rest}`]
      : [
          `eth0: flags=4163<UP,BROADCAST,RUNNING,MULTICAST>  mtu 1500`,
          `        inet ${address}  netmask ${rest}`,
        ],
  );
}

function ip(call: Call): Status {
  if (!/^(-4 )?a(ddr(ess)?)? s(how)? (dev )?eth0$/.test(call.args.join(' '))) throw new UnknownOutput();
  // The size of the network is not known, but scripts only cut it off.
  return printLines(call, [
    '2: eth0@if3: <BROADCAST,MULTICAST,UP,LOWER_UP> mtu 1500 qdisc noqueue state UP',
    `    inet ${addressOfInterface(call)}/16 brd 255.255.255.255 scope global eth0`,
    '       valid_lft forever preferred_lft forever',
  ]);
}

export const NETWORK_PROGRAMS: Record<string, Program> = {
  getent,
  host,
  hostname,
  ifconfig,
  ip,
  nslookup,
  ping,
  nc: probe,
  dig: (call) =>
    call.args.includes('+short') ? printLines(call, addressesOf(call, hostIn(call))) : probe(call),
};
