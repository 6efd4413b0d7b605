import { type ContainerFiles, linesAt } from './container-files.ts';
import { baseOf, type Line } from './files.ts';
import { type Findings, Instance } from './instance.ts';
import { COMPOSE_WHY } from './compose-reasons.ts';
import { FIX, refusal } from './reasons.ts';
import type { Place } from './report.ts';
import { settingsIn, settingsOfOptions } from './settings.ts';
import { commandsIn, type ShellCommand } from './shell.ts';
import { interpolate, type Variables } from './variables.ts';

const SERVER = /^(redis|valkey|keydb)-(server|sentinel)$/;
const SHELL = /^(ba|a|da|z)?sh$/;
/** They change nothing that Redis reads. */
const HARMLESS = /^(:|sleep|set|mkdir|chmod|chown|touch|echo|printf|done|fi|for|wait|exit|true|cd|\[\[?|\})$/;
const DEEPEST_SCRIPT = 5;

export function isCreation(words: readonly string[]): boolean {
  return (
    words.includes('create') &&
    words.some((word) => /^\p{Pd}+cluster$/u.test(word) || word.includes('redis-trib'))
  );
}

/** Follows a container's command to the Redis processes that it would start. Nothing is run. */
export class Launches {
  readonly instances: Instance[] = [];
  /** Whatever else it would run, by name alone: arguments may hold passwords. */
  readonly skipped: { program: string; place: Place }[] = [];
  readonly unreadScripts: { path: string; place: Place }[] = [];
  private scriptText = '';

  constructor(
    private readonly findings: Findings,
    private readonly files: ContainerFiles,
    private readonly variables: Variables,
  ) {}

  /** Whether a script that was read mentions that variable. */
  reads(name: string): boolean {
    return new RegExp(`\\$\\{?${name}\\b`).test(this.scriptText);
  }

  follow(words: readonly string[], place: Place, depth = 0): void {
    const [path = '', ...args] = words;
    const program = baseOf(path);
    if (depth > DEEPEST_SCRIPT || path === '') return;
    if (isCreation(words)) return void this.findings.creations.push({ ...place, words: [...words] });
    if (SERVER.test(program)) return this.launch(program, args, place);
    if (SHELL.test(program)) {
      const operands = args.filter((arg) => !/^-\w+$/.test(arg));
      const isInline = args.some((arg) => /^-\w*c\w*$/.test(arg));
      const script = operands[0] ?? '';
      if (!isInline) return this.follow(operands, place, depth + 1);
      return this.followScript(linesAt(place, script, script.trim().includes('\n') ? 1 : 0), depth + 1);
    }
    const script = program.endsWith('.sh')
      ? (this.files.peek(path) ?? this.files.peek(`/usr/local/bin/${path}`) ?? this.files.peek(`/${path}`))
      : undefined;
    if (script) this.followScript(script, depth + 1);
    else if (program.endsWith('.sh') && program !== 'docker-entrypoint.sh')
      this.unreadScripts.push({ path, place });
    // A wrapper, such as gosu or an entry script, ends by starting its arguments.
    const serverAt = args.findIndex((arg) => SERVER.test(baseOf(arg)));
    if (serverAt >= 0 && this.instances.length === 0) this.follow(args.slice(serverAt), place, depth + 1);
    else if (!program.endsWith('.sh') && /^[\w.-]+$/.test(program)) this.skipped.push({ program, place });
  }

  followScript(lines: readonly Line[], depth = 0): void {
    const script = lines.map(({ text }) => text).join('\n');
    this.scriptText += `${script}\n`;
    for (const command of commandsIn(script, this.variables)) {
      const { file, line } = lines[Math.min(command.lineOffset, lines.length - 1)];
      if (!this.write(command, { file, line }) && !HARMLESS.test(command.words[0]))
        this.follow(command.words, { file, line }, depth);
    }
  }

  /** The few commands that people make a config file with. False for any other. */
  private write({ words: [program, ...args], output, hereDocument }: ShellCommand, place: Place): boolean {
    const operands = args.filter((arg) => !/^-\w+$/.test(arg));
    if (program === 'cp' && operands.length === 2) {
      const lines = this.files.peek(operands[0]);
      const target = /\.\w+$/.test(operands[1]) ? operands[1] : `${operands[1]}/${baseOf(operands[0])}`;
      if (lines) this.files.write(target, lines);
      return lines !== undefined;
    }
    if (!output) return false;
    let lines: Line[] | undefined;
    if (hereDocument !== undefined) lines = linesAt(place, hereDocument, 1);
    else if (program === 'echo') lines = linesAt(place, operands.join(' ').replaceAll('\\n', '\n'), 0);
    else if (program === 'printf') lines = linesAt(place, formatted(args), 0);
    else if (/^(cat|envsubst|sed)$/.test(program)) lines = this.files.peek(operands.at(-1) ?? '');
    if (lines)
      this.files.write(output.path, [...((output.appends && this.files.peek(output.path)) || []), ...lines]);
    return lines !== undefined && program !== 'sed';
  }

  private launch(program: string, args: readonly string[], place: Place): void {
    const instance = new Instance('', place, program.endsWith('sentinel') || args.includes('--sentinel'));
    if (program.startsWith('valkey')) instance.engine = 'valkey-9.1';
    const [path, ...options] = args[0] === '--sentinel' ? args.slice(1) : args;
    const hasFile = path !== undefined && !/^[-\u2010-\u2015]/.test(path);
    if (instance.isSentinel && !hasFile) {
      const why = refusal('Sentinel needs config file on disk to save state. Exiting...', FIX.sentinelFile);
      this.findings.report.add('refused', place, program, why);
    }
    const kind = instance.isSentinel ? 'sentinel' : 'server';
    const lines = hasFile ? this.files.read(path, place, kind) : [];
    instance.isIncomplete = !lines;
    instance.settings = [
      ...settingsIn(lines?.map((line) => this.filledIn(line)) ?? [], (included, at) =>
        this.files.read(included, at),
      ),
      ...settingsOfOptions(hasFile ? options : args, place),
    ];
    // The branches of a script often start the same server in different ways.
    if (this.instances.some(({ port }) => port === instance.port)) this.skipped.push({ program, place });
    else this.instances.push(instance);
  }

  private filledIn(line: Line): Line {
    if (this.scriptText === '' || /^\s*#/.test(line.text)) return line;
    const text = interpolate(line.text, this.variables);
    if (text !== line.text)
      this.findings.report.add('assumed', { file: line.file }, baseOf(line.file), COMPOSE_WHY.template);
    return { ...line, text };
  }
}

function formatted([format = '', ...values]: readonly string[]): string {
  let text = '';
  do text += format.replace(/%[sd]/g, () => values.shift() ?? '');
  while (values.length > 0 && /%[sd]/.test(format));
  return text.replaceAll('\\n', '\n');
}
