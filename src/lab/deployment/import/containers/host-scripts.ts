import { plainLines, withoutPrompt } from '../../../scenario/pasted-text.ts';
import { COMPOSE_WHY } from '../compose-reasons.ts';
import { baseOf, folderOf, type Line, type SourceFile } from '../files.ts';
import type { Creation, Findings } from '../instance.ts';
import type { Call, Status } from '../shell/program.ts';
import { type Text, textAt } from '../shell/text.ts';
import { spelledOut, unknownValue } from '../variables.ts';
import { Budget } from './budget.ts';
import { Changes, ContainerFiles } from './file-system.ts';
import { isCreation } from './redis-cli.ts';
import { shellAlone } from './shell-alone.ts';

const CREATES = /\p{Pd}cluster\s+create|redis-trib\S*\s+create/u;
const JOINS = /^[^#\n]*-cli\b.*\b((replica|slave)of\s+(?!no\b)|sentinel\s+monitor)/im;
const HOME = '/project';

/** Scripts that people run themselves, outside any container. Only the cluster that one creates is taken from it. */
export function readHostScripts(findings: Findings): void {
  const { files, instances, creations, report } = findings;
  const budget = new Budget();
  const isJoined = instances.some((each) => each.replicaOf ?? each.isClustered);
  const isReadme = ({ path }: SourceFile): boolean => /readme\.md$/i.test(path);
  const scripts = files.ofKind('script').filter(({ isUsed }) => !isUsed);
  for (const file of scripts.toSorted((a, b) => Number(isReadme(a)) - Number(isReadme(b)))) {
    // A README may tell of other things too, so it counts only for a cluster that nothing else creates.
    if (isReadme(file) && (creations.length > 0 || !instances.some(({ isClustered }) => isClustered)))
      continue;
    const lines = plainLines(file.text).map((text, index) => ({
      file: file.name,
      line: index + 1,
      text: withoutPrompt(text),
    }));
    const joining = isJoined ? undefined : lines.find(({ text }) => JOINS.test(text));
    if (joining) report.add('unknown', joining, baseOf(file.path), COMPOSE_WHY.changesServer);
    const start = lines.findIndex(({ text }) => CREATES.test(text) && !/^\s*#/.test(text));
    if (start < 0) continue;
    const [creation] = [...(isReadme(file) ? [] : [lines]), commandAround(lines, start)].flatMap((text) =>
      creationsIn(text, file, findings, budget),
    );
    if (creation) creations.push(creation);
    if (creation && isReadme(file))
      report.add('assumed', creation, baseOf(file.path), COMPOSE_WHY.asReadmeSays);
    file.isUsed = creation !== undefined;
  }
}

/** For a script that does not come to that line when it is given no arguments, or for a Makefile or a README. */
function commandAround(lines: readonly Line[], index: number): Text {
  const goesOn = ({ text }: Line): boolean => text.trimEnd().endsWith('\\');
  const first = lines.findLastIndex((line, at) => at < index && !goesOn(line)) + 1;
  const last = lines.findIndex((line, at) => at >= index && !goesOn(line));
  return lines.slice(first, last < 0 ? undefined : last + 1);
}

function creationsIn(
  text: Text,
  file: SourceFile,
  { files: given, instances }: Findings,
  budget: Budget,
): Creation[] {
  const creations: Creation[] = [];
  const files = new ContainerFiles(given, new Changes());
  files.mount({
    kind: 'bind',
    base: folderOf(file.path),
    source: '.',
    target: HOME,
    isReadOnly: false,
    place: text[0],
  });
  const otherProgram = (call: Call): Status => {
    const { shell, name, args, streams, place } = call;
    const quoted = args.find((arg) => CREATES.test(arg));
    const asked = args.includes('inspect') && args.some((arg) => arg.includes('IPAddress'));
    const inspected = instances.find(
      ({ container }) => asked && args.some((arg) => container?.names.includes(arg.toLowerCase())),
    );
    if (isCreation([name, ...args])) creations.push({ ...place, words: [name, ...args].map(spelledOut) });
    else if (quoted) return shell.follow(textAt(place, quoted), streams);
    call.print(`${inspected?.container?.networks[0]?.address ?? budget.unknownOutput()}\n`);
    return undefined;
  };
  const shell = shellAlone(files, budget, { folder: HOME, otherProgram, valueOfUnset: unknownValue });
  shell.flow.until('stay', shell, () =>
    shell.untilExit(() => shell.follow(text, { input: undefined, output: [] })),
  );
  return creations;
}
