import { type Document, LineCounter, parseDocument } from 'yaml';
import { LIMITS } from '../limits.ts';
import { lookalikeIn, pastedLines } from './pasted-text.ts';
import { InputError, type Path, type Problem, refuse } from './problems.ts';
import { Outline, TOO_DEEP } from './yaml-outline.ts';

const MIXED_INDENTS = '; some lines are indented with tabs and some with spaces, so use spaces for all';

/** Reads YAML or JSON, hands it to `check`, and gives any problem its line. */
export function checkText<T>(text: string, check: (value: unknown, lineOf: (path: Path) => number) => T): T {
  if (text.length > LIMITS.scenarioCharacters)
    refuse(`the text is longer than ${LIMITS.scenarioCharacters.toLocaleString('en')} characters`);
  const source = pastedLines(text).join('\n');
  const lineCounter = new LineCounter();
  const document = parseDocument(source, {
    lineCounter,
    prettyErrors: false,
    merge: true,
    uniqueKeys: false,
  });
  const refuseAt = (message: string, offset: number): never => {
    const hint = /^ *\t/m.test(text) && /^ +\S/m.test(text) ? MIXED_INDENTS : '';
    throw new InputError([{ path: [], line: lineCounter.linePos(offset).line, message: message + hint }]);
  };
  let outline: Outline | undefined;
  const lineOf = (path: Path): number => lineCounter.linePos(outline?.offsetOf(path) ?? 0).line;
  try {
    const [error] = document.errors;
    if (error?.code === 'RESOURCE_EXHAUSTION') refuseAt(TOO_DEEP, error.pos[0]);
    if (error) refuseAt(invalid(error), error.pos[0]);
    outline = new Outline(document.contents, refuseAt);
    return check(toValue(document), lineOf);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const located = error.problems.map((problem) => ({ line: lineOf(problem.path), ...problem }));
    const cause = likelyCause(source.split('\n'), located);
    throw new InputError(cause ? [cause] : located);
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
  for (const { line = 1 } of problems) {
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
