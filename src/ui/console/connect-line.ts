import type { MemberState } from '../../lab/history/member-state.ts';
import { isCliLine } from '../../shared/console.ts';
import { isNode } from '../state/members.ts';

/** What a `redis-cli` line with no command asks for. In a terminal, it would open a prompt. */
export interface ConnectLine {
  host: string | undefined;
  port: string | undefined;
  followsRedirects: boolean;
  /** The commands that redis-cli would send first, to sign in and to choose a database and protocol. */
  greeting: string[];
}

const WORD = /"(?:[^"\\]|\\.)*"|'[^']*'|\S+/g;
const WITH_VALUE = ['-h', '-p', '-n', '-a', '--pass', '--user'];
const WITHOUT_VALUE = ['-c', '-2', '-3', '-e', '--raw', '--no-raw', '--no-auth-warning'];
const LOOPBACK = /^(localhost|127\.0\.0\.1)$/;

/** Words as they were typed, with their quotes. */
export function wordsOf(line: string): string[] {
  return line.match(WORD) ?? [];
}

/** Undefined for any other line, including one that gives redis-cli a command or a mode such as `--scan`. */
export function parseConnectLine(line: string): ConnectLine | undefined {
  if (!isCliLine(line)) return undefined;
  const words = wordsOf(line).slice(1);
  const given = new Map<string, string>();
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const value = WITH_VALUE.includes(word) ? words.shift() : WITHOUT_VALUE.includes(word) ? '' : undefined;
    if (value === undefined) return undefined;
    given.set(word, value);
  }
  const password = given.get('-a') ?? given.get('--pass');
  return {
    host: given.get('-h')?.replace(/["']/g, ''),
    port: given.get('-p'),
    followsRedirects: given.has('-c'),
    greeting: [
      ...(password ? [['AUTH', given.get('--user'), password].filter(Boolean).join(' ')] : []),
      ...(given.has('-n') ? [`SELECT ${given.get('-n')}`] : []),
      ...(given.has('-3') ? ['HELLO 3'] : []),
    ],
  };
}

/** The node that the line names. The loopback address means the current node or, with another port, one that has that port. */
export function nodeNamedBy(
  { host = 'localhost', port }: ConnectLine,
  members: readonly MemberState[],
  current: string,
): string | undefined {
  const fitting = members.filter(
    (member) =>
      isNode(member) &&
      (LOOPBACK.test(host) ||
        [member.name, member.host].includes(host) ||
        member.address.startsWith(`${host}:`)) &&
      (port === undefined || member.address.endsWith(`:${port}`)),
  );
  const preferred = LOOPBACK.test(host) ? current : host;
  return (fitting.find(({ name }) => name === preferred) ?? fitting[0])?.name;
}
