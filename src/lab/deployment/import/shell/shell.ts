// A script is never run. Its commands are acted out on a model of its container, where any value, and any
// exit status, may be unknown. Take this line:
//
//   if curl -s http://config/role | grep -q replica; then echo "replicaof db 6379" >> redis.conf; fi
//
// What curl prints is unknown, so the branch is walked as a guess. Every variable and file that a guess
// changes becomes unknown in turn. That is reported only if Redis later reads it, so a guess that merely
// prints or sleeps costs nothing.
import { type Function as ShellFunction, parse, type ParsedScript } from 'unbash';
import { baseOf, normalPath } from '../files.ts';
import { IMPORT_LIMITS, PastLimit } from '../limits.ts';
import type { Place } from '../report.ts';
import { isKnown, type Variables } from '../variables.ts';
import { BUILT_INS } from './built-ins.ts';
import { Flow, Jump } from './flow.ts';
import { literally } from './patterns.ts';
import { Call, NotFollowed, type Program, type Status, type Streams, UnknownOutput } from './program.ts';
import { Script } from './script.ts';
import type { Dialect, System } from './system.ts';
import { append, contentOf, ended, isAllKnown, type Text, textAt } from './text.ts';
import { UTILITIES } from './utilities.ts';

const DEEPEST_CALL = 40;
const SEARCH_PATH = ['/usr/local/sbin', '/usr/local/bin', '/usr/sbin', '/usr/bin', '/sbin', '/bin'];
/** What is written to these is dropped. */
const UNREAD = /^\/(dev|proc|sys)\/|\.(log|out|pid)$/;
const UNKNOWABLE = /^(\$|!|RANDOM|SECONDS|PPID)$/;

/** The state of one shell process. */
export class Shell {
  /** A plain variable is an array of one. */
  variables = new Map<string, string[]>();
  exported = new Set<string>();
  functions = new Map<string, { definition: ShellFunction; script: Script }>();
  /** What each `local` of the running function hides. */
  hidden = new Map<string, string[] | undefined>();
  scriptName = 'sh';
  args: string[] = [];
  dialect: Dialect;
  /** What `set` has turned on, such as `errexit` for `-e`. */
  options: ReadonlySet<string> = new Set();
  lastStatus: Status = 0;
  /** The script and the line that are being followed. */
  script: Script | undefined;
  place: Place = { file: '' };
  flow: Flow = new Flow();
  private depth = 0;

  constructor(
    readonly system: System,
    environment: Variables,
    public folder: string,
    public user: string,
  ) {
    this.dialect = system.dialect;
    for (const [name, value] of environment) this.export(name, value);
  }

  get environment(): Variables {
    return new Map(
      [...this.exported].flatMap((name) =>
        this.elementsOf(name)
          .slice(0, 1)
          .map((value) => [name, value] as const),
      ),
    );
  }

  get separators(): RegExp {
    return new RegExp(`[${literally(this.get('IFS') ?? ' \t\n')}]+`);
  }

  get(name: string): string | undefined {
    if (/^\d+$/.test(name)) return [this.scriptName, ...this.args][Number(name)];
    if (name === '*') return this.args.join(' ');
    if (name === '#') return String(this.args.length);
    if (name === '?') return this.lastStatus?.toString() ?? this.system.unknownOutput();
    if (name === 'PWD') return this.folder || '/';
    if (UNKNOWABLE.test(name)) return this.system.unknownOutput();
    this.flow.readVariables.add(name);
    return this.elementsOf(name).at(0);
  }

  /** For `$name` without a default. Under `set -u` that ends the script, unless its image sets the variable. */
  valueOfUnset(name: string): string {
    if (this.options.has('nounset')) this.system.doubt(this.place, `$${name}`);
    return this.system.valueOfUnset(name);
  }

  elementsOf(name: string): string[] {
    return name === 'BASH_SOURCE' ? [this.scriptName] : (this.variables.get(name) ?? []);
  }

  set(name: string, ...values: string[]): void {
    this.variables.set(name, values);
    if (this.options.has('allexport')) this.exported.add(name);
  }

  export(name: string, value: string): void {
    this.set(name, value);
    this.exported.add(name);
  }

  pathOf(path: string): string {
    return normalPath(this.folder || '/', path);
  }

  read(path: string, place = this.place): Text | undefined {
    if (!isKnown(path) || (UNREAD.test(path) && path !== '/dev/null'))
      return textAt(place, this.system.unknownOutput());
    const text = path === '/dev/null' ? [] : this.system.files.read(this.pathOf(path), place);
    if (text) this.system.spend(text);
    return text;
  }

  /** What a guess writes is followed by an unknown line, as the file may not be so. */
  write(path: string, text: Text, renames = false): boolean {
    if (UNREAD.test(path)) return true;
    if (!isKnown(path) || path === '/etc/hosts') throw new NotFollowed();
    const written = this.flow.isGuess ? this.spoilt(text) : text;
    return this.system.files.write(this.pathOf(path), written, {
      user: this.user,
      place: this.place,
      renames,
    });
  }

  /** Makes unknown each of these words that names a file. */
  spoil(words: readonly string[]): void {
    for (const word of words.filter((each) => this.system.files.kindOf(this.pathOf(each)) === 'file'))
      this.write(word, this.spoilt(this.read(word) ?? []));
  }

  /** A failure inside a guess is taken for a guard against errors, which does not fire. */
  exit(status: Status): undefined {
    if (status === 0 || !this.flow.isGuess) throw new Jump('exit', status, this.place);
  }

  /** A subshell, which starts with everything that this one has. */
  fork(): Shell {
    if (this.depth > DEEPEST_CALL) throw new PastLimit('calls inside calls', DEEPEST_CALL);
    const { variables, exported, functions, depth } = this;
    return Object.assign(new Shell(this.system, new Map(), this.folder, this.user), this, {
      variables: new Map(variables),
      exported: new Set(exported),
      functions: new Map(functions),
      depth: depth + 1,
    });
  }

  /** Another process, which gets only the variables that are exported. */
  child(): Shell {
    const { flow, place, depth } = this.fork();
    return Object.assign(new Shell(this.system, this.environment, this.folder, this.user), {
      flow,
      place,
      depth,
    });
  }

  /** For `$(…)`. */
  outputOf(parsed: ParsedScript): string {
    const [subshell, streams] = [this.fork(), { input: undefined, output: [] }];
    const script = (this.script as Script).inner(parsed, this.place);
    this.lastStatus = subshell.untilExit(() => script.run(subshell, streams));
    return contentOf(streams.output).replace(/\n+$/, '');
  }

  untilExit(body: () => Status): Status {
    return this.flow.until('exit', this, body);
  }

  /** Follows a whole process. It `stays` if it comes to a command that never ends. */
  toEnd(body: () => Status): { status: Status; stays: boolean } {
    try {
      return { status: body(), stays: false };
    } catch (jump) {
      if (!(jump instanceof Jump)) throw jump;
      return { status: jump.status, stays: jump.kind === 'stay' };
    }
  }

  /** Follows a script in this very shell, as `source` does. */
  follow(text: Text, streams: Streams): Status {
    const content = contentOf(text);
    if (content.length > IMPORT_LIMITS.fileBytes) throw new NotFollowed();
    this.flow.scriptFiles.add(text[0]?.file ?? '');
    this.flow.mentionsServer ||=
      /^[^#\n]*(?<![\w-]|-h +)(redis|valkey)-(server|sentinel)(\s+[-/"$]|\s+\S+\.conf|\s*$)/m.test(content);
    return this.nested(() => new Script(parse(content), text).run(this, streams));
  }

  /** Follows a script in a process of its own. */
  launch(
    text: Text,
    dialect: Dialect,
    [name, ...args]: readonly string[],
    streams: Streams,
    options: ReadonlySet<string>,
  ): Status {
    const shell = Object.assign(this.child(), { dialect, scriptName: name, args, options });
    return shell.untilExit(() => shell.follow(text, streams));
  }

  start([name, ...args]: readonly string[], streams: Streams, place: Place): Status {
    if (name === undefined) return 0;
    this.system.spend();
    this.place = this.flow.lastPlace = place;
    const call = new Call(this, name, args, streams, place);
    try {
      return this.nested(() => this.programNamed(name)(call));
    } catch (error) {
      if (error instanceof NotFollowed) this.system.doubt(place, baseOf(name));
      else if (!(error instanceof UnknownOutput)) throw error;
      call.print(ended(textAt(place, this.system.unknownOutput())));
      return undefined;
    }
  }

  private spoilt(text: Text): Text {
    return append([...text], textAt(this.place, `\n${this.system.unknownOutput()}\n`));
  }

  private nested(body: () => Status): Status {
    if (++this.depth > DEEPEST_CALL) throw new PastLimit('calls inside calls', DEEPEST_CALL);
    try {
      return body();
    } finally {
      this.depth--;
    }
  }

  private programNamed(name: string): Program {
    const known = this.functions.get(name);
    if (known) return (call) => known.script.call(known.definition, call);
    const { system } = this;
    const builtIn = BUILT_INS.get(name);
    if (builtIn) return builtIn;
    const folders = [...(this.get('PATH')?.split(':') ?? []), ...SEARCH_PATH];
    const paths = name.includes('/') ? [this.pathOf(name)] : folders.map((folder) => `${folder}/${name}`);
    const path = isKnown(name) ? paths.find((each) => system.files.kindOf(each) === 'file') : undefined;
    if (path) return (call) => runFile(path, call);
    const base = baseOf(name);
    return system.programAt(name) ?? BUILT_INS.get(base) ?? UTILITIES.get(base) ?? system.otherProgram;
  }
}

function runFile(path: string, call: Call): Status {
  const { shell, args } = call;
  const text = shell.read(path) ?? [];
  const [, interpreter = 'sh', options = ''] =
    /^#! *(?:\S*\/env +)?(?:\S*\/)?(\S+)(.*)/.exec(text[0]?.text ?? '') ?? [];
  if (!/^(ba|a|da)?sh$/.test(interpreter) || !isAllKnown(text.slice(0, 1)))
    return shell.system.otherProgram(call);
  return call.start([interpreter, ...options.split(' ').filter(Boolean), path, ...args]);
}
