/**
 * Splits pasted text into the outputs of single commands. People paste whole terminals, so an output may
 * follow a prompt or just the output before it, and a list may be in any of the ways that redis-cli prints one:
 *
 *     1) "save"        1# "save" => "60 1"       save        save 60 1       ["save","60 1"]
 *     2) "60 1"                                  60 1
 */
import { fromText, toText } from '../../../../sim/bytes.ts';
import { splitWords } from '../../../../redis/protocol/quoting.ts';
import { withoutPrompt } from '../../../scenario/pasted-text.ts';
import { directiveNamed } from '../directive-names.ts';
import type { Line } from '../files.ts';
import type { Place } from '../report.ts';

export interface Field extends Place {
  value: string;
}

export interface Endpoint {
  host: string;
  port: number;
}

export interface Pod {
  name: string;
  ip: string;
  /** The machine that it runs on. */
  node: string;
}

export interface Output {
  /**
   * `master`, `replica` and `sentinel` are single entries of a sentinel's lists. `silence` is a node that did not
   * answer, and `noSlaveof` one that does not know that command.
   */
  kind: 'info' | 'config' | 'master' | 'replica' | 'sentinel' | 'table' | 'silence' | 'noSlaveof';
  place: Place;
  /** What the prompt or the command line before it says. */
  askedAt: Endpoint | undefined;
  pod: Pod | undefined;
  fields: Map<string, Field>;
  lines: Line[];
}

type Origin = Pick<Output, 'askedAt' | 'pod'>;

/** Lines in a row that are of one sort. */
interface Block extends Origin {
  sort: 'info' | 'list' | 'table' | 'silence';
  /** The command line above it, if any. */
  command: string;
  lines: Line[];
}

const QUOTED = /"(?:[^"\\]|\\.)*"/g;
const LIST_MARKS = /^[\s\d)#=>,:[\]{}]*$/;
const TABLE_ROW = /^\s*"?[\da-f]{40}[ \t]+\S*:\d+/i;
const INFO_LINE = /^\s*(# [A-Z][a-z]+\s*$|[a-z][\w.-]*:(?! ))/;
const SILENCE =
  /^(\(error\) )?(NOAUTH |DENIED |Could not connect to |Error from server|Error: (Conn|Server))/;
const REFUSAL = /^(\(error\) )?(ERR|NOPERM|WRONGPASS) /;
const REMARK = /^(Warning: Using|AUTH failed|Defaulted container|```)/;
const POD = /^# pod (\S+) ip=(\S*) node=(\S*)/;
const CLI_PROMPT = /^(?:redis |valkey )?(\[?[\w.:-]+\]?):(\d+)(?:\[\d+\])?>( |$)/;
const SENTINEL_FIELDS =
  /^(name|ip|port|runid|flags|quorum|down-after-milliseconds|failover-timeout|parallel-syncs|slave-priority|(link|last|num|role|master|voted|[so]-down)-[a-z-]+)$/;

function isName(word: string): boolean {
  return SENTINEL_FIELDS.test(word) || directiveNamed(word) !== undefined;
}

/** Whether some text is the output of commands, and so not a config file, however much it may look like one. */
export function isCommandOutput(lines: readonly string[]): boolean {
  const text = lines.join('\n');
  const bareNames = lines.filter((line) => directiveNamed(line.trim()) !== undefined);
  return (
    /(^\s*|\\n)((redis_version|sentinel_masters):\d|role:(master|slave)\b)/m.test(text) ||
    /^\s*(\d+[)#] +)+"[a-z]|"(maxmemory-policy|runid)"\s*[,:]|^runid\b/m.test(text) ||
    bareNames.length >= 5 ||
    (bareNames.length > 0 && lines.length <= 3 && lines[1]?.trim() !== '' && lines[0] === bareNames[0]) ||
    lines.filter((line) => TABLE_ROW.test(line) && line.includes('myself')).length > 1 ||
    lines.some((line) => SILENCE.test(line))
  );
}

export function outputsIn(lines: readonly Line[]): Output[] {
  return blocksIn(lines.flatMap(unfolded)).flatMap((block): Output[] => {
    const output = (kind: Output['kind'], fields = new Map<string, Field>()): Output => {
      const [{ file, line } = block.lines[0]] = fields.values();
      return {
        kind,
        place: { file, line },
        askedAt: block.askedAt,
        pod: block.pod,
        fields,
        lines: block.lines,
      };
    };
    if (block.sort === 'info') return partsOfInfo(block.lines).map((fields) => output('info', fields));
    if (block.sort !== 'list') return [output(block.sort)];
    if (/command info slaveof/i.test(block.command))
      return block.lines.every(({ text }) => /^(1\) \(nil\))?$/.test(text.trim()))
        ? [output('noSlaveof')]
        : [];
    return records(pairsIn(block.lines)).map((fields) => output(kindOfList(fields), fields));
  });
}

/** Some tools show the whole of INFO or CLUSTER NODES as one quoted string. */
function unfolded(line: Line): Line[] {
  const [whole] = /^\s*"(# |[\da-f]{40} ).*\\n/.test(line.text) ? quotedIn(line.text) : [];
  return whole ? whole.split(/\r?\n/).map((text) => ({ ...line, text })) : [line];
}

function quotedIn(text: string): string[] {
  return (text.match(QUOTED) ?? []).map((each) => toText(splitWords(fromText(each))?.[0] ?? ''));
}

function blocksIn(lines: readonly Line[]): Block[] {
  const blocks: Block[] = [];
  const pods = new Map<string, Pod>();
  let [askedAt, command]: [Endpoint | undefined, string] = [undefined, ''];
  let open: Block | undefined;
  for (const [index, line] of lines.entries()) {
    const { text } = line;
    const [, name, ip, node] = POD.exec(text) ?? [];
    if (name) pods.set(name, { name, ip, node });
    const isCommand =
      CLI_PROMPT.test(text) || withoutPrompt(text) !== text || /\b(redis|valkey)-cli /.test(text);
    if (REMARK.test(text)) continue;
    if (name || REFUSAL.test(text)) [open, command] = [undefined, ''];
    else if (isCommand) [open, askedAt, command] = [undefined, endpointIn(text), text];
    else {
      const sort = text.trim() === '' ? (open?.sort ?? 'list') : sortOf(text, lines[index - 1]?.text ?? '');
      // A sentinel's entry may be printed in another way than the list before it.
      if (open?.sort !== sort || /^name(\s|$)/.test(text))
        blocks.push((open = { sort, command, askedAt, pod: pods.get(askedAt?.host ?? ''), lines: [] }));
      open.lines.push(line);
    }
  }
  return blocks;
}

function sortOf(text: string, previous: string): Block['sort'] {
  if (TABLE_ROW.test(text)) return 'table';
  if (SILENCE.test(text)) return 'silence';
  // A value on a line of its own may hold a colon too.
  return INFO_LINE.test(text) && (text.startsWith('# ') || !isName(previous.trim())) ? 'info' : 'list';
}

function endpointIn(commandLine: string): Endpoint | undefined {
  const [, host = /\s-h\s+([\w.:-]+)/.exec(commandLine)?.[1], port = /\s-p\s+(\d+)/.exec(commandLine)?.[1]] =
    CLI_PROMPT.exec(commandLine) ?? [];
  return host ? { host: host.replace(/^\[|\]$/g, '').toLowerCase(), port: Number(port ?? 6379) } : undefined;
}

type Pair = [name: string, field: Field];

/** INFO, cut where its version or its role is given. Which parts are one node's is decided later. */
function partsOfInfo(lines: readonly Line[]): Map<string, Field>[] {
  const sections = [new Map<string, Field>()];
  for (const { file, line, text } of lines) {
    const [, name, value] = /^([^#:]+):(.*)/.exec(text.trim()) ?? [];
    if (/^(redis_version|role|sentinel_masters)$/.test(name)) sections.push(new Map());
    if (name) sections.at(-1)?.set(name, { file, line, value });
  }
  return sections.filter(({ size }) => size > 0);
}

function pairsIn(lines: readonly Line[]): Pair[] {
  const isQuoted = ({ text }: Line): boolean =>
    text.includes('"') && LIST_MARKS.test(text.replace(QUOTED, ''));
  const fieldOf = ({ file, line }: Line, value: string): Field => ({ file, line, value });
  if (lines.some((line) => isQuoted(line) && quotedIn(line.text).some(isName)))
    return alternating(
      lines.filter(isQuoted).flatMap((line) => quotedIn(line.text).map((word) => fieldOf(line, word))),
    );
  const inline = lines.flatMap((line): Pair[] => {
    const [, name, value] = /^([a-z][\w.-]*)(?:\s+(.*))?$/i.exec(line.text.trim()) ?? [];
    return name ? [[name, fieldOf(line, value ?? '')]] : [];
  });
  const valued = inline.filter(([name, { value }]) => value !== '' && isName(name));
  return valued.length * 3 > inline.length
    ? inline
    : alternating(lines.map((line) => fieldOf(line, line.text.trim())));
}

/** Names and values in turn. Chats drop blank lines, so a name that follows a name means an empty value. */
function alternating(words: readonly Field[]): Pair[] {
  const pairs: Pair[] = [];
  for (let index = 0; index + 1 < words.length; index++) {
    const [word, next] = [words[index], words[index + 1].value];
    if (!/^[a-z][\w.-]*$/i.test(word.value)) continue;
    const isEmpty = directiveNamed(next) !== undefined && !/^(name|shutdown-on-.*)$/.test(word.value);
    pairs.push([word.value, { ...word, value: isEmpty ? '' : next }]);
    if (!isEmpty) index++;
  }
  return pairs;
}

/** A name that comes round again begins the next output, or the next entry of a sentinel's list. */
function records(pairs: readonly Pair[]): Map<string, Field>[] {
  const found: Map<string, Field>[] = [];
  for (const [name, field] of pairs) {
    const open = found.at(-1);
    const endsEntry =
      open?.has('runid') && !SENTINEL_FIELDS.test(name) && name !== 'replica-announced' && isName(name);
    if (open && !open.has(name) && !endsEntry && name !== 'name') open.set(name, field);
    else found.push(new Map([[name, field]]));
  }
  return found.filter((fields) => [...fields.keys()].some(isName));
}

function kindOfList(fields: ReadonlyMap<string, Field>): Output['kind'] {
  const flags = fields.get('flags')?.value.split(',') ?? [];
  if (flags.includes('sentinel')) return 'sentinel';
  if (flags.includes('slave')) return 'replica';
  return flags.includes('master') ? 'master' : 'config';
}

export function valueOf(output: Output | undefined, name: string): string | undefined {
  return output?.fields.get(name)?.value;
}

/** The numbered lines of INFO, such as `slave0:ip=10.0.0.2,port=6379`, each with its parts by name. */
export function entriesOf(
  info: Output | undefined,
  prefix: string,
): { place: Place; parts: Record<string, string> }[] {
  return [...(info?.fields ?? [])]
    .filter(([name]) => name.replace(/\d+$/, '') === prefix && name !== prefix)
    .map(([, place]) => ({
      place,
      parts: Object.fromEntries(place.value.split(',').map((part) => part.split('=', 2) as [string, string])),
    }));
}
