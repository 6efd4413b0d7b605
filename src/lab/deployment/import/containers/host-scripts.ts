// Scripts that people run themselves, outside any container. A folder also holds scripts for tests and repairs,
// so one counts only if it does something that the deployment needs and that nothing else has done: create its
// cluster, attach its replicas, or tell its sentinels what to watch.
import { plainLines, withoutPrompt } from '../../../scenario/pasted-text.ts';
import type { Words } from '../../words.ts';
import { addressesIn, isReadable, replicasIn } from '../cluster-creation.ts';
import { COMPOSE_WHY } from '../compose-reasons.ts';
import { baseOf, isReadme, type Line, type SourceFile } from '../files.ts';
import type { Findings } from '../instance.ts';
import { SCRIPT_WHY } from '../script-reasons.ts';
import type { Text } from '../shell/text.ts';
import { Budget } from './budget.ts';
import { codeAround, commandAround, FENCE, recipeAround } from './excerpts.ts';
import { sentFromMachine } from './machine.ts';
import { makesReplica, type Sent, type SentCommand } from './redis-cli.ts';
import { applySent } from './sent-commands.ts';
import type { Started } from './services.ts';

const CREATES = /\p{Pd}cluster\s+create|redis-trib\S*\s+create|cluster\s+addslots/iu;
const ADDS_REPLICA = /--cluster-(slave|replica)\b|cluster\s+replicate|add-node\s+--slave/i;
const ATTACHES = /-cli\b.*\b(replica|slave)of\s+(?!no\b)/i;
const WATCHES = /-cli\b.*\bsentinel\s+monitor/i;
const STARTS_SENTINEL = /docker.*\sexec\s.*(-sentinel\s+\S+\.conf|--sentinel)/;
/** What a script does to show a failover, once all is set up. */
const DISTURBS = /^(shutdown|debug|((cluster|sentinel) )?failover)/i;
/** So many lines of one README or Makefile are tried. */
const MOST_EXCERPTS = 10;

export function readHostScripts(findings: Findings, started: Started): void {
  const { instances, creations, clusterSteps } = findings;
  const reader = new HostScripts(findings, started);
  const isClustered = instances.some((each) => each.isClustered);
  const isReplicated = instances.some((each) => each.replicaOf ?? each.isSentinel);
  const sentinels = instances.filter(({ isSentinel }) => isSentinel);
  if (!creations.some(isReadable) && clusterSteps.length === 0 && (isClustered || !isReplicated))
    reader.createCluster(isClustered);
  if (isClustered) return reader.doubtReplicas();
  if (!instances.some(({ replicaOf }) => replicaOf)) reader.setUp(ATTACHES);
  if (!sentinels.some((each) => each.last('sentinel monitor'))) reader.setUp(WATCHES);
  if (sentinels.length === 0) reader.doubt(STARTS_SENTINEL, SCRIPT_WHY.startedByHand);
}

function isShellScript(file: SourceFile): boolean {
  return !isReadme(file.path) && !/Makefile$/i.test(file.path);
}

function hasLine(pattern: RegExp): (line: Line) => boolean {
  return ({ text }) => !/^\s*#/.test(text) && pattern.test(text);
}

class HostScripts {
  /** Those that no container has read, with a README last, as it may tell of other things too. */
  private readonly scripts: Map<SourceFile, Text>;
  private readonly taken = new Set<SourceFile>();
  private readonly budgets = { whole: new Budget(), excerpts: new Budget() };

  constructor(
    private readonly findings: Findings,
    private readonly started: Started,
  ) {
    const unread = findings.files.ofKind('script').filter(({ isUsed }) => !isUsed);
    this.scripts = new Map(
      unread
        .toSorted((a, b) => Number(isReadme(a.path)) - Number(isReadme(b.path)))
        .map((file) => [
          file,
          plainLines(file.text).map((text, index) => ({
            file: file.name,
            line: index + 1,
            text: FENCE.test(text) ? text : withoutPrompt(text),
          })),
        ]),
    );
  }

  createCluster(readsReadme: boolean): void {
    const { creations, report } = this.findings;
    const unreadable = [];
    for (const file of this.filesWith(CREATES).filter((each) => readsReadme || !isReadme(each.path))) {
      for (const sent of this.attemptsAt(file, CREATES)) {
        // A person has the password at hand, even if the script does not.
        const made = sent.creations.map(({ password: _, ...creation }) => creation);
        const isByHand =
          made.length === 0 && sent.commands.some(({ words }) => CREATES.test(words.join(' ')));
        const creation = made.find(isReadable);
        unreadable.push(...made);
        if (!creation && !isByHand) continue;
        if (creation) creations.push(creation);
        if (creation && isReadme(file.path))
          report.add('assumed', creation, baseOf(file.path), COMPOSE_WHY.asReadmeSays);
        // A command that may not be reached often belongs to another task of the script, such as adding a node later.
        return this.take(file, sent, (command) => isByHand || !command.isGuess);
      }
    }
    creations.push(...unreadable.slice(0, 1));
  }

  /** Takes the only script that has such a command. With several, which of them is run is not known. */
  setUp(pattern: RegExp): void {
    const files = this.filesWith(pattern).filter((file) => !isReadme(file.path));
    const attempts =
      files.length === 1 && !this.taken.has(files[0]) ? [...this.attemptsAt(files[0], pattern)] : [];
    const sent = attempts.find(({ commands }) =>
      commands.some(({ words }) => pattern.test(`-cli ${words.join(' ')}`)),
    );
    if (sent) this.take(files[0], sent, () => true);
    else this.doubt(pattern, COMPOSE_WHY.changesServer);
  }

  /** A cluster that is created without replicas, while some of its nodes are left over, may be given them later. */
  doubtReplicas(): void {
    const { creations, clusterSteps, instances } = this.findings;
    const creation = creations.find(isReadable);
    const nodeCount = instances.filter(({ isClustered }) => isClustered).length;
    const hasReplicas =
      creation && (replicasIn(creation) || clusterSteps.some(({ kind }) => kind === 'replicate'));
    if (creation && !hasReplicas && nodeCount > addressesIn(creation).length)
      this.doubt(ADDS_REPLICA, SCRIPT_WHY.mayAddReplicas);
  }

  doubt(pattern: RegExp, why: Words): void {
    for (const [file, lines] of this.scripts) {
      const line = lines.find(hasLine(pattern));
      if (line) this.findings.report.add('unknown', line, baseOf(file.path), why);
    }
  }

  private filesWith(pattern: RegExp): SourceFile[] {
    return [...this.scripts].flatMap(([file, lines]) => (lines.some(hasLine(pattern)) ? file : []));
  }

  /** What is sent when the file is followed, first as a whole and then in ever smaller parts. */
  private *attemptsAt(file: SourceFile, pattern: RegExp): Generator<Sent> {
    const { scripts, budgets, findings, started } = this;
    const lines = scripts.get(file) as Text;
    const follow = (text: Text, from: SourceFile, budget: Budget): Sent | undefined =>
      sentFromMachine(text, from, findings.files, started, budget);
    // Its commands may stand in functions, which another script calls.
    const callers = [...scripts.keys()].filter(
      (each) => each !== file && each.text.includes(baseOf(file.path)),
    );
    for (const script of isShellScript(file) ? [file, ...callers].filter(isShellScript) : []) {
      const sent = follow(scripts.get(script) as Text, script, budgets.whole);
      if (!sent) return;
      yield sent;
    }
    const indexes = lines
      .flatMap((line, index) => (hasLine(pattern)(line) ? index : []))
      .slice(0, MOST_EXCERPTS);
    // One command alone is enough to create a cluster, but not to set up anything else.
    const cuts = [
      ...(isShellScript(file) ? [] : [isReadme(file.path) ? codeAround : recipeAround]),
      ...(pattern === CREATES ? [commandAround] : []),
    ];
    for (const index of indexes)
      yield* cuts.flatMap((cut) => follow(cut(lines, index), file, budgets.excerpts) ?? []);
  }

  private take(file: SourceFile, sent: Sent, counts: (command: SentCommand) => boolean): void {
    const { findings, started } = this;
    this.taken.add(file);
    file.isUsed = true;
    // A README may go on to show other things.
    const isOfSetUp = ({ words }: SentCommand): boolean =>
      isReadme(file.path)
        ? /meet|addslots/i.test(words[1] ?? '') || makesReplica(words)
        : !DISTURBS.test(words.join(' '));
    // Where no Compose file describes the servers, only the creation tells anything about them.
    sent.commands =
      started.runs.length > 0 ? sent.commands.filter((each) => counts(each) && isOfSetUp(each)) : [];
    if (sent.commands.length > 0)
      findings.report.add('assumed', { file: file.name }, baseOf(file.path), SCRIPT_WHY.runByHand);
    applySent(sent, started.fleet, findings);
  }
}
