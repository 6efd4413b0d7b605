import { type Document, LineCounter, type Node } from 'yaml';
import { LIMITS } from '../limits.ts';
import { lookalikeIn, pastedLines } from './pasted-text.ts';
import { InputError, type Path, type Problem, refuse } from './problems.ts';
import { parseYaml, YamlError } from './yaml-document.ts';
import { Outline, TOO_DEEP } from './yaml-outline.ts';

const MIXED_INDENTS = '; some lines are indented with tabs and some with spaces, so use spaces for all';

/** Reads YAML or JSON, hands it to `check`, and gives any problem its line. */
export function checkText<T>(
  text: string,
  check: (value: unknown, lineOf: (path: Path) => number, nodeAt: (path: Path) => Node | undefined) => T,
): T {
  if (text.length > LIMITS.scenarioCharacters)
    refuse(`the text is longer than ${LIMITS.scenarioCharacters.toLocaleString('en')} characters`);
  const lines = pastedLines(text);
  const lineCounter = new LineCounter();
  let lineStart = 0;
  for (const { length } of lines) {
    lineCounter.addNewLine(lineStart);
    lineStart += length + 1;
  }
  const refuseAt = (message: string, offset: number): never => {
    const hint = /^ *\t/m.test(text) && /^ +\S/m.test(text) ? MIXED_INDENTS : '';
    throw new InputError([{ path: [], line: lineCounter.linePos(offset).line, message: message + hint }]);
  };
  let outline: Outline | undefined;
  const lineOf = (path: Path): number => lineCounter.linePos(outline?.offsetOf(path) ?? 0).line;
  try {
    const document = documentOf(lines.join('\n'), refuseAt);
    outline = new Outline(document.contents, refuseAt);
    return check(toValue(document), lineOf, (path) => outline?.nodeAt(path));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const located = error.problems.map((problem) => ({ line: lineOf(problem.path), ...problem }));
    const cause = likelyCause(lines, located);
    throw new InputError(cause ? [cause] : located);
  }
}

/** Throws an InputError at the first key or value that holds the character. Comments may have it. */
export function refuseValuesWith(character: string, text: string, message: string): void {
  const search = (value: unknown, path: Path): void => {
    if ([value, path.at(-1)].some((each) => typeof each === 'string' && each.includes(character)))
      throw new InputError([{ path, message }]);
    if (typeof value !== 'object' || value === null) return;
    for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value))
      search(inner, [...path, key]);
  };
  checkText(text, (root) => search(root, []));
}

function documentOf(source: string, refuseAt: (message: string, offset: number) => never): Document {
  try {
    return parseYaml(source);
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    return refuseAt(error.code === 'RESOURCE_EXHAUSTION' ? TOO_DEEP : invalid(error), error.offset);
  }
}

/** The parser's words, without the text that it quotes, which may be a password. */
function invalid({ message }: Error): string {
  return `not valid YAML: ${message.replace(/(: | \\).*/s, '')}`;
}

function toValue(document: Document): unknown {
  try {
    // The outline has bounded what the aliases come to.
    return document.toJS({ maxAliasCount: -1 });
  } catch (error) {
    return refuse(invalid(error as Error));
  }
}

/** Text pasted from a web page fails in many places for one reason. */
function likelyCause(lines: readonly string[], problems: readonly Problem[]): Problem | undefined {
  const opener = lines.findIndex((line) => /^(topology|services):\s*(#.*)?$/.test(line));
  if (opener >= 0 && lines.some((line) => /^(mode|image|build|command):/.test(line))) {
    const [parent] = lines[opener].split(':');
    const message = `the indentation has been lost: the lines that belong to ${parent} must be indented under it`;
    return { path: [], line: opener + 2, message };
  }
  for (const line of new Set(problems.map((problem) => problem.line ?? 1))) {
    for (const near of [line, line + 1]) {
      const code = lines[near - 1]?.replace(/(^|\s)#.*|^title:.*/, '') ?? '';
      const found = /^\s*\/\//.test(code)
        ? 'a comment that starts with //; start it with # instead'
        : lookalikeIn(code);
      if (found) return { path: [], line: near, message: `this line has ${found}` };
    }
  }
  return undefined;
}
