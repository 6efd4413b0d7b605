import type {
  AndOr,
  Assignment,
  Case,
  Command,
  CompoundList,
  Elif,
  Function as ShellFunction,
  If,
  ParsedScript,
  Pipeline,
  PipelineNode,
  Statement,
} from 'unbash';
import type { Place } from '../report.ts';
import { isKnown } from '../variables.ts';
import { evaluate } from './arithmetic.ts';
import { testExpression } from './conditions.ts';
import { patternOf, textOf, wordsOf } from './expansion.ts';
import { eachOf, repeat } from './loops.ts';
import { globOf } from './patterns.ts';
import {
  type Call,
  negated,
  NotFollowed,
  type Status,
  statusOf,
  type Streams,
  UnknownOutput,
} from './program.ts';
import { redirected } from './redirection.ts';
import type { Shell } from './shell.ts';
import type { Text } from './text.ts';

type Node = PipelineNode | AndOr | CompoundList | Statement;

const DECLARES = /^(export|local|declare|readonly|typeset)$/;

/** Walks the commands of one parsed script. */
export class Script {
  private readonly lineStarts: number[];

  constructor(
    private readonly parsed: ParsedScript,
    private readonly text: Text,
  ) {
    let start = 0;
    this.lineStarts = text.map((line) => (start += line.text.length + 1) - line.text.length - 1);
  }

  /** That of a `$(…)`, which counts as standing on one line. */
  inner(parsed: ParsedScript, place: Place): Script {
    return new Script(parsed, [{ ...place, text: '' }]);
  }

  run(shell: Shell, streams: Streams): Status {
    const [error] = this.parsed.errors ?? [];
    if (error) shell.system.doubt(this.placeAt(error.pos), shell.dialect === 'bash' ? 'bash' : 'sh');
    return this.sequence(this.parsed.commands, shell, streams);
  }

  call({ body }: ShellFunction, { shell, args, streams }: Call): Status {
    const outer = { args: shell.args, hidden: shell.hidden };
    Object.assign(shell, { args, hidden: new Map() });
    try {
      return shell.flow.until('return', shell, () => this.walk(body, shell, streams));
    } finally {
      for (const [name, values] of shell.hidden)
        if (values) shell.variables.set(name, values);
        else shell.variables.delete(name);
      Object.assign(shell, outer);
    }
  }

  private placeAt(position: number): Place {
    let [low, high] = [0, this.lineStarts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.lineStarts[middle] <= position) low = middle;
      else high = middle - 1;
    }
    const { file, line } = this.text[low];
    return { file, line };
  }

  private sequence(statements: readonly Statement[], shell: Shell, streams: Streams): Status {
    let status: Status = 0;
    for (const statement of statements) status = this.walk(statement, shell, streams);
    return status;
  }

  private walk(node: Node, shell: Shell, streams: Streams): Status {
    const place = this.placeAt(node.pos);
    Object.assign(shell, { script: this, place });
    let status: Status;
    try {
      status = this.statusOfNode(node, shell, streams);
    } catch (error) {
      if (!(error instanceof NotFollowed || error instanceof UnknownOutput)) throw error;
      if (node.type !== 'TestCommand') shell.system.doubt(place, 'sh');
    }
    shell.lastStatus = status;
    const isNegated = node.type === 'Pipeline' && node.prefixes.length > 0;
    const isChecked = /^(Command|Pipeline|Subshell|TestCommand)$/.test(node.type) && !isNegated;
    if (status && isChecked && shell.options.has('errexit') && !shell.flow.isInCondition) shell.exit(status);
    return status;
  }

  private statusOfNode(node: Node, shell: Shell, streams: Streams): Status {
    const walk = (inner: Node): Status => this.walk(inner, shell, streams);
    const condition = (clause: Node): Status => shell.flow.during('isInCondition', () => walk(clause));
    switch (node.type) {
      case 'Statement':
        return node.background ? this.inBackground(node.command, shell, streams) : walk(node.command);
      case 'CompoundList':
        return this.sequence(node.commands, shell, streams);
      case 'BraceGroup':
        return walk(node.body);
      case 'Subshell':
        return this.inSubshell(node.body, shell, streams);
      case 'Command':
        return this.command(node, shell, streams);
      case 'Redirected':
        return redirected(node.redirects, shell, streams, (inner) => this.walk(node.command, shell, inner));
      case 'Pipeline':
        return this.pipeline(node, shell, streams);
      case 'AndOr':
        return this.andOr(node, shell, streams);
      case 'If':
        return this.branches([node, ...node.elif], node.else, shell, streams);
      case 'Case':
        return this.cases(node, shell, streams);
      case 'For': {
        const values = node.wordlist?.flatMap((word) => wordsOf(word, shell)) ?? shell.args;
        return eachOf(node.name.value, values, shell, () => walk(node.body));
      }
      case 'While': {
        const goesOn = (): Status =>
          node.kind === 'while' ? condition(node.clause) : negated(condition(node.clause));
        return repeat(shell, goesOn, () => walk(node.body));
      }
      case 'ArithmeticFor': {
        evaluate(node.initialize, shell);
        const goesOn = (): Status => (node.test ? statusOfNumber(evaluate(node.test, shell)) : 0);
        return repeat(
          shell,
          goesOn,
          () => walk(node.body),
          () => evaluate(node.update, shell),
        );
      }
      case 'TestCommand':
        if (shell.dialect === 'dash') throw new NotFollowed();
        return testExpression(node.expression, shell);
      case 'ArithmeticCommand':
        return statusOfNumber(evaluate(node.expression, shell));
      case 'Function':
        shell.functions.set(node.name.value, { definition: node, script: this });
        return 0;
      default:
        throw new NotFollowed();
    }
  }

  private inSubshell(node: Node, shell: Shell, streams: Streams): Status {
    const subshell = shell.fork();
    return subshell.untilExit(() => this.walk(node, subshell, streams));
  }

  private inBackground(node: Node, shell: Shell, streams: Streams): Status {
    const { flow } = shell;
    flow.during('isInBackground', () =>
      flow.until('stay', shell.fork(), () => this.inSubshell(node, shell, streams)),
    );
    return 0;
  }

  private command({ name, prefix, args, redirects }: Command, shell: Shell, streams: Streams): Status {
    const { place } = shell;
    const isDeclaration = DECLARES.test(name?.value ?? '');
    const words = [...(name ? [name] : []), ...args].flatMap((word) => {
      if (word.type === 'Word') return wordsOf(word, shell);
      if (name?.value === 'local' && !shell.hidden.has(word.name))
        shell.hidden.set(word.name, shell.variables.get(word.name));
      if (!isDeclaration) throw new NotFollowed();
      assign(word, shell);
      return word.name;
    });
    const assignments = prefix.filter((each) => each.type === 'Assignment');
    const isForOneCommand = words.length > 0 && assignments.length > 0;
    const before = assignments.map((each) => [each.name, shell.variables.get(each.name)] as const);
    // A line of assignments alone has the status of its last `$(…)`.
    if (assignments.some(({ text }) => !text.includes('$?'))) shell.lastStatus = 0;
    for (const assignment of assignments) assign(assignment, shell);
    const exported = isForOneCommand
      ? assignments.map((each) => each.name).filter((each) => !shell.exported.has(each))
      : [];
    for (const variable of exported) shell.exported.add(variable);
    const status = redirected(redirects, shell, streams, (inner) =>
      words.length > 0 ? shell.start(words, inner, place) : assignments.length > 0 ? shell.lastStatus : 0,
    );
    for (const variable of exported) shell.exported.delete(variable);
    for (const [variable, values] of isForOneCommand ? before : [])
      if (values) shell.variables.set(variable, values);
      else shell.variables.delete(variable);
    return status;
  }

  private pipeline({ commands, prefixes }: Pipeline, shell: Shell, streams: Streams): Status {
    const run = (): Status => {
      if (commands.length === 1) return this.walk(commands[0], shell, streams);
      let { input } = streams;
      const statuses = commands.map((command) => {
        const output = command === commands.at(-1) ? streams.output : [];
        const status = this.inSubshell(command, shell, { input, output });
        input = output;
        return status;
      });
      const lastFailure = statuses.findLastIndex((status) => status !== 0);
      return statuses.at(shell.options.has('pipefail') ? lastFailure : -1);
    };
    const isNegated = prefixes.some(({ type }) => type === 'Negation');
    return isNegated ? negated(shell.flow.during('isInCondition', run)) : run();
  }

  private andOr({ commands, operators }: AndOr, shell: Shell, streams: Streams): Status {
    const run = (index: number): Status => {
      const walk = (): Status => this.walk(commands[index], shell, streams);
      return index < operators.length ? shell.flow.during('isInCondition', walk) : walk();
    };
    let status = run(0);
    for (const [index, operator] of operators.entries()) {
      const isDecisive = (each: Status): boolean =>
        each !== undefined && (each === 0) === (operator === '||');
      if (isDecisive(status)) continue;
      const isSure = status !== undefined;
      const next = isSure ? run(index + 1) : shell.flow.guess(shell, () => run(index + 1));
      status = isSure || isDecisive(next) ? next : undefined;
    }
    return status;
  }

  private branches(
    [first, ...rest]: (If | Elif)[],
    last: CompoundList | undefined,
    shell: Shell,
    streams: Streams,
  ): Status {
    if (!first) return last ? this.walk(last, shell, streams) : 0;
    const status = shell.flow.during('isInCondition', () => this.walk(first.clause, shell, streams));
    const taken = (): Status => this.walk(first.then, shell, streams);
    const others = (): Status => this.branches(rest, last, shell, streams);
    if (status !== undefined) return status === 0 ? taken() : others();
    const statuses = [taken, others].map((branch) => shell.flow.guess(shell, branch));
    return statuses[0] === statuses[1] ? statuses[0] : undefined;
  }

  private cases({ word, items }: Case, shell: Shell, streams: Streams): Status {
    if (items.some(({ terminator = ';;' }) => terminator !== ';;')) throw new NotFollowed();
    const value = textOf(word, shell);
    if (!isKnown(value)) {
      for (const { body } of items) shell.flow.guess(shell, () => this.walk(body, shell, streams));
      return undefined;
    }
    const item = items.find(({ pattern }) =>
      pattern.some((each) => globOf(patternOf(each, shell)).test(value)),
    );
    return item ? this.walk(item.body, shell, streams) : 0;
  }
}

function statusOfNumber(value: number): Status {
  return Number.isNaN(value) ? undefined : statusOf(value !== 0);
}

function assign({ name, value, append, index }: Assignment, shell: Shell): void {
  const before = append ? shell.elementsOf(name) : [];
  const position = index && Number(textOf(index, shell));
  const elements = shell.elementsOf(name);
  if (position !== undefined && position <= elements.length && value.type === 'Word' && !append)
    shell.set(name, ...elements.toSpliced(position, 1, textOf(value, shell)));
  else if (index) shell.set(name, shell.system.unknownOutput());
  else if (value.type === 'Word') shell.set(name, (before[0] ?? '') + textOf(value, shell));
  else shell.set(name, ...before, ...value.elements.flatMap((element) => wordsOf(element, shell)));
}
