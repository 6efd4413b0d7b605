import type { Reason, Unfitness } from '../../../shared/diagnosis.ts';
import { explain, UNFIT_TEXT } from '../../../shared/diagnosis-text.ts';
import { majorityOf } from '../../../shared/majority.ts';
import { inNaturalOrder } from '../../../shared/natural-order.ts';
import { sentinelsIn } from '../../account/sentinels.ts';
import type { World } from '../../world/world.ts';
import { joined, say, type Words } from '../words.ts';
import type { CauseKind } from './cause-kinds.ts';
import { CAUSE_TEXT, inSeconds } from './cause-text.ts';
import type { Cause } from './report.ts';

/** One instance of a cause, with the account's own reason for a remedy to work from. */
export interface Finding extends Cause {
  reason?: Reason;
}

const MOST_SENTENCES = 3;

/** The reasons whose own sentence says it well. */
const KINDS: Partial<Record<Reason['kind'], CauseKind>> = {
  separateNetworks: 'separateNetworks',
  boundToLoopback: 'boundToLoopback',
  protectedMode: 'protectedMode',
  passwordRefused: 'passwordMismatch',
  commandRenamed: 'commandRenamed',
  commandDenied: 'commandDenied',
  wrongAddress: 'wrongAddress',
  misconfigured: 'wrongAddress',
  busUnreachable: 'wrongAddress',
  clientMisdirected: 'wrongAddress',
  masterNamesDiffer: 'masterNamesDiffer',
  sharedId: 'sharedId',
  startsAsReplica: 'wrongAddress',
  mismatch: 'versionMismatch',
  notReplicating: 'notReplicating',
  noAnswer: 'unreachable',
  notFound: 'unreachable',
  noSentinel: 'noSentinel',
  slowLookUp: 'tilt',
  unassignedSlots: 'unassignedSlots',
  outOfMemory: 'outOfMemory',
  cameBackEmpty: 'lostIdentity',
  misconf: 'cannotSave',
};

const UNFIT_KINDS: Record<Unfitness, CauseKind | undefined> = {
  down: undefined,
  disconnected: 'unreachable',
  'ping-stale': 'unreachable',
  'info-stale': 'unreachable',
  'priority-zero': 'priorityZero',
  noFailoverSetting: 'noFailoverSetting',
  masterHasNoSlots: 'unassignedSlots',
  'link-down-too-long': 'staleReplica',
  neverSynced: 'staleReplica',
  dataTooOld: 'staleReplica',
};

/** The lasting obstacles among the account's reasons. Timers that are merely running are left out. */
export function findingsIn(reasons: readonly Reason[], world: World): Finding[] {
  return reasons.flatMap((reason) =>
    causesIn(reason, reasons, world).map(([kind, text]) => ({ kind, nodes: nodesIn(reason), text, reason })),
  );
}

function causesIn(reason: Reason, all: readonly Reason[], world: World): [CauseKind, Words][] {
  switch (reason.kind) {
    case 'cannotRun': {
      const exit = all.find((each) => each.kind === 'exited' && each.node === reason.node);
      const isConfig = reason.cause.endsWith('Config');
      const error = exit?.kind === 'exited' ? exit.error : '';
      // The path of a config file is the lab's own, and not the one that the user would see.
      const quotes = error ? [CAUSE_TEXT.quoted(isConfig ? error.replace(/\/\S+\.conf\b/, '…') : error)] : [];
      return [[isConfig ? 'readOnlyConfig' : 'exitsAtStart', joined(wordsOf(reason), ...quotes)]];
    }
    case 'exited':
      return all.some((each) => each.kind === 'cannotRun' && each.node === reason.node)
        ? []
        : [['exitsAtStart', wordsOf(reason)]];
    case 'noGoodReplica':
      return all.some(({ kind }) => kind === 'unfit') ? [] : [['unreachable', wordsOf(reason)]];
    case 'noReplica':
    case 'replicasDown':
      return [
        ['noReplica', reason.kind === 'noReplica' ? CAUSE_TEXT.noReplica(reason.master) : wordsOf(reason)],
      ];
    case 'unwatched':
      return [['noSentinel', CAUSE_TEXT.unwatched(reason.master)]];
    case 'minority':
      return [['majority', CAUSE_TEXT.minority(reason.reachable, reason.size, reason.needed)]];
    case 'noQuorum': {
      const count = sentinelsIn(world).length;
      return count < reason.quorum ? [['quorum', CAUSE_TEXT.noQuorum(count, reason.quorum)]] : [];
    }
    case 'silentSentinels': {
      const { known, silent, quorum } = reason;
      const [left, majority] = [known - silent, majorityOf(known)];
      const causes: [CauseKind, Words][] = [];
      if (left < majority) causes.push(['majority', CAUSE_TEXT.noLeader(left, known, majority)]);
      if (left < quorum) causes.push(['quorum', CAUSE_TEXT.noQuorum(left, quorum)]);
      return causes;
    }
    case 'unfit': {
      const [kind, why] = [
        UNFIT_KINDS[reason.why],
        say(UNFIT_TEXT.en[reason.why], UNFIT_TEXT.zh[reason.why]),
      ];
      return kind ? [[kind, CAUSE_TEXT.unfit(reason.replica, why, world.hasSentinels)]] : [];
    }
    case 'tilt':
      return [['tilt', CAUSE_TEXT.tilt(reason.sentinel)]];
    case 'demoted':
    case 'watchesReplica': {
      const [name] = nodesIn(reason);
      const { configFile, flags = {} } = world.nodeNamed(name).plan;
      // An import makes a flag of a config line that Redis cannot take out.
      const source = world.scenario.imported?.sources?.[name]?.settings?.replicaof;
      const isFlag = source ? source.as === 'flag' : configFile === 'none' || 'replicaof' in flags;
      return [['demotedAtRestart', CAUSE_TEXT.demoted(name, isFlag)]];
    }
    default: {
      const kind = KINDS[reason.kind];
      return kind ? [[kind, wordsOf(reason)]] : [];
    }
  }
}

function wordsOf(reason: Reason): Words {
  const inLanguage = (language: keyof Words): string => {
    const duration = (ms: number): string => inSeconds(ms)[language];
    return explain([reason], language, { duration, until: duration });
  };
  return say(inLanguage('en'), inLanguage('zh'));
}

function nodesIn(reason: Reason): string[] {
  const named: Record<string, unknown> = reason.kind === 'mismatch' ? { ...reason.mismatch } : { ...reason };
  return ['node', 'replica', 'master', 'asker', 'observer', 'sentinel']
    .map((field) => named[field])
    .filter((name) => typeof name === 'string');
}

/** One cause of each kind, in the order in which they were found. */
export function causesOf(findings: readonly Cause[]): Cause[] {
  return [...new Set(findings.map(({ kind }) => kind))].map((kind) => {
    const alike = findings.filter((finding) => finding.kind === kind);
    // Three sentinels that fail alike would say the same thing three times.
    const patternOf = ({ text }: Cause): string =>
      text.en.replace(/\b[mr]\d+\b/g, 'server').replace(/\d+/g, '');
    const examples = alike.filter(
      (each, index) => alike.findIndex((other) => patternOf(other) === patternOf(each)) === index,
    );
    return {
      kind,
      nodes: [...new Set(alike.flatMap(({ nodes }) => nodes))],
      text: joined(...examples.slice(0, MOST_SENTENCES).map((each) => withOthers(each, alike))),
    };
  });
}

/** Its sentence, followed by the other nodes of which the very same was found. */
function withOthers(example: Cause, alike: readonly Cause[]): Words {
  const subjectOf = ({ text }: Cause): string => text.en.split(' ')[0];
  const subject = subjectOf(example);
  const isSame = (other: Cause): boolean =>
    other.nodes.includes(subjectOf(other)) &&
    other.text.en === example.text.en.replaceAll(subject, subjectOf(other));
  const others = [...new Set(alike.filter(isSame).map(subjectOf))].filter((name) => name !== subject);
  return others.length > 0
    ? joined(example.text, CAUSE_TEXT.likewise(others.sort(inNaturalOrder)))
    : example.text;
}

export function paragraphOf(findings: readonly Cause[]): Words {
  return joined(...causesOf(findings).map(({ text }) => text));
}
