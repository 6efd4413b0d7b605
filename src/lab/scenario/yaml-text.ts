import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Pair,
  parseDocument,
} from 'yaml';
import { LIMITS } from '../limits.ts';
import { lookalikeIn, pastedLines } from './pasted-text.ts';
import { InputError, type Path, type Problem } from './problems.ts';

/** Reads YAML or JSON, hands it to `check`, and gives any problem its line. */
export function checkText<T>(text: string, check: (value: unknown, lineOf: (path: Path) => number) => T): T {
  if (text.length > LIMITS.scenarioCharacters) {
    const most = LIMITS.scenarioCharacters.toLocaleString('en');
    throw new InputError([{ path: [], message: `the text is longer than ${most} characters` }]);
  }
  const source = pastedLines(text).join('\n');
  const lineCounter = new LineCounter();
  const document = parseDocument(source, { lineCounter, prettyErrors: false, merge: true });
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const lineOf = (path: Path): number => lineAt(offsetOf(document, path));
  try {
    const [error] = document.errors;
    if (error && /^ *\t/m.test(text) && /^ +\S/m.test(text)) {
      const message = `${invalid(error)}; some lines are indented with tabs and some with spaces, so use spaces for all`;
      throw new InputError([{ path: [], line: lineAt(error.pos[0]), message }]);
    }
    if (error) throw new InputError([{ path: [], line: lineAt(error.pos[0]), message: invalid(error) }]);
    return check(toValue(document), lineOf);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const located = error.problems.map((problem) => ({
      line: lineOf(problem.path),
      ...problem,
    }));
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
    return document.toJS({ maxAliasCount: LIMITS.nodes });
  } catch (error) {
    throw new InputError([{ path: [], message: invalid(error as Error) }]);
  }
}

/** Where the field stands or, when it is missing, the nearest thing round it. */
function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of path) {
    const [marker, value] = childOf(document, node, key) ?? [];
    if (isNode(marker)) offset = marker.range?.[0] ?? offset;
    node = value;
  }
  return offset;
}

/** Looks through aliases and merge keys. */
function childOf(document: Document, parent: unknown, key: PropertyKey): [unknown, unknown] | undefined {
  const node = isAlias(parent) ? parent.resolve(document) : parent;
  if (isSeq(node)) return [node.items[key as number], node.items[key as number]];
  if (!isMap(node)) return undefined;
  const named = (name: PropertyKey): Pair | undefined =>
    node.items.find((item) => isScalar(item.key) && item.key.source === name);
  const [own, merged] = [named(key), named('<<')?.value];
  if (own) return [own.key, own.value];
  return (isSeq(merged) ? merged.items : [merged]).map((each) => childOf(document, each, key)).find(Boolean);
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
      const found = lookalikeIn(code);
      if (found) return { path: [], line: near, message: `this line has ${found}` };
    }
  }
  return undefined;
}
