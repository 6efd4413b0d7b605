import { countOf, plural } from '../../../shared/counts.ts';
import { say, type Words } from '../words.ts';
import { inSeconds, listed } from './cause-text.ts';
import { WRITES_PER_MASTER_SECOND } from './deployment.ts';
import { SLOW_MISS_MS } from './trial.ts';

const SLOW_MISS = inSeconds(SLOW_MISS_MS);

export const REPORT_TEXT = {
  tooManyNodes: (most: number, count: number): Words =>
    say(
      `A drill takes at most ${most} nodes, and this deployment has ${count}.`,
      `一次演练最多只能有 ${most} 个节点，而这套部署有 ${count} 个。`,
    ),
  tooManySeeds: (most: number, count: number): Words =>
    say(
      `A drill takes at most ${most} seeds, and ${count} were asked for.`,
      `一次演练最多只能用 ${most} 个种子，而现在要求 ${count} 个。`,
    ),
  noZone: say(
    'There is no zone to lose. Give each host a zone, or choose something else to lose.',
    '没有可以失去的可用区。请给每台主机指定可用区，或者改选别的损失。',
  ),
  broken: say('It does not work even before anything is lost.', '还没有失去任何东西，它就已经不能正常工作。'),
  partlyBroken: say(
    'Writes succeed, but a part of it does not work even before anything is lost.',
    '写入可以成功，但还没有失去任何东西，它的一部分就已经不能正常工作。',
  ),
  failed: (count: number, total: number): Words =>
    say(
      total === 1
        ? 'Its one loss breaks it.'
        : `${count} of ${total} losses ${plural(count, 'breaks', 'break')} it.`,
      `${total} 种损失中有 ${count} 种会让它出问题。`,
    ),
  passed: (total: number): Words =>
    say(
      `It recovers from ${plural(total, 'its one loss', `all ${total} losses`)}.`,
      `全部 ${total} 种损失它都能恢复。`,
    ),
  undecided: (count: number): Words =>
    say(
      `No loss is certain to break it, but ${countOf(count, 'thing that matters is', 'things that matter are')} unknown.`,
      `没有哪种损失一定会让它出问题，但有 ${count} 件要紧的事尚不清楚。`,
    ),
  doubtful: say(
    'As far as it was understood, it fails. A part that was not understood could be the reason.',
    '按已读懂的部分，它没有通过；但原因也可能出在没读懂的那部分。',
  ),
  fixInDoubt: say('That holds only if the unknown parts change nothing.', '前提是那些未知的部分不影响结果。'),
  exposed: (count: number): Words =>
    say(
      `After ${count === 1 ? 'one' : `any one of ${count}`} of the losses, it could not fail over again until the lost part is back.`,
      `有 ${count} 种损失之后它虽能恢复，但在修好之前无法再次故障转移。`,
    ),

  lostTooMany: (count: number, limit: number): Words =>
    say(
      `It lost ${countOf(count, 'write')}, and the limit is ${limit}.`,
      `丢失了 ${count} 次写入，而上限是 ${limit}。`,
    ),
  tookTooLong: (ms: number, limitMs: number): Words =>
    say(
      `The outage lasted ${inSeconds(ms).en}, and the limit is ${inSeconds(limitMs).en}.`,
      `中断持续了 ${inSeconds(ms).zh}，而上限是 ${inSeconds(limitMs).zh}。`,
    ),
  resolver: (failsWhenSlow: boolean): Words =>
    say(
      `It depends on the resolver. It ${failsWhenSlow ? 'passes' : 'fails'} if looking up a lost node's name fails at once, and ${failsWhenSlow ? 'fails' : 'passes'} if that takes ${SLOW_MISS.en}.`,
      `结果取决于域名解析器：如果解析已丢失节点的域名立即失败，它${failsWhenSlow ? '能' : '不能'}通过；如果要等 ${SLOW_MISS.zh}，则${failsWhenSlow ? '不能' : '能'}通过。`,
    ),

  unknownResolver: say(
    `The nodes know each other by name, and the verdict depends on how long your resolver takes to find that a name is gone. Time a look-up of a stopped node's name, and put that in the scenario as topology.nameMissDelay.`,
    '节点之间靠域名互相寻找，结论取决于解析器要多久才发现域名已不存在。请测一下解析已停止节点的域名要多久，并写进场景的 topology.nameMissDelay。',
  ),
  unobserved: (client: string): Words =>
    say(
      `${client} uses a client library whose calls the lab cannot see, so its outages are unknown.`,
      `${client} 所用客户端库的调用无法被观察到，因此不知道它的中断情况。`,
    ),

  oneMachine: say(
    'One Compose file is taken to be one machine, whose loss was not tried. Set the real hosts under Hosts and zones on the page, or with import --host.',
    '一个 Compose 文件被视为一台机器，本次没有演练失去这台机器。请在页面的“主机和可用区”中设置真实的主机，或在导入时使用 --host。',
  ),
  bystanders: (names: readonly string[]): Words =>
    say(
      `Nothing uses ${listed(names).en}, so the drill leaves ${plural(names.length, 'it', 'them')} out.`,
      `没有谁使用 ${listed(names).zh}，因此演练不包括在内。`,
    ),
  stockWriter: (hasClients: boolean): Words =>
    say(
      `${hasClients ? "Where the scenario's own clients did not write to every master, the" : 'The scenario has no client, so the'} drill added one that writes ${WRITES_PER_MASTER_SECOND} times a second to each master.`,
      `${hasClients ? '在场景自带的客户端没有写到每个主节点时' : '场景里没有客户端'}，演练加了一个客户端，每秒向每个主节点写入 ${WRITES_PER_MASTER_SECOND} 次。`,
    ),
};
