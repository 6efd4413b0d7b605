import { countOf, plural } from '../../shared/counts.ts';
import { rosterOf } from '../scenario/roster.ts';
import type { Scenario, Topology } from '../scenario/schema.ts';
import { say, type Words } from './words.ts';

const PASSWORD_LINE = /^(requirepass|masterauth|primaryauth|user|sentinel (auth|sentinel)-pass) /m;

/** What the left-out fields of a scenario mean. Anything else that is left out is a directive. */
const FACTS: Record<string, Words> = {
  addresses: say('addresses, ports and container networks', '地址、端口和容器网络'),
  addressing: say('host names', '主机名'),
  names: say('DNS names', '域名'),
  proxy: say('the proxy', '代理'),
  publish: say('published ports', '发布的端口'),
  storage: say('data folders that are temporary or read-only', '临时的或只读的数据目录'),
  attachedLive: say('replicas that no config file attaches', '未写入配置文件的主从关系'),
  failsAt: say('start-up scripts that fail', '会失败的启动脚本'),
};

/** What an export does about passwords, and how it differs from the scenario. `configs` is the text of its files. */
export function remarksOn(scenario: Scenario, leftOut: readonly string[], configs: string): Words[] {
  const facts = [...leftOut.flatMap((name) => FACTS[name] ?? []), ...otherFactsOf(scenario.topology)];
  const directives = leftOut.filter((name) => !FACTS[name]).join(', ');
  const unknownCount = scenario.imported?.unknowns?.length ?? 0;
  return [
    passwordRemark(PASSWORD_LINE.test(configs), scenario.imported !== undefined),
    facts.length > 0 &&
      say(
        `Every node gets a loopback port and a writable folder, so a fault in any of these will not show: ${facts.map(({ en }) => en).join('; ')}.`,
        `每个节点都使用回环端口和可写的文件夹，所以以下方面的问题不会重现：${facts.map(({ zh }) => zh).join('；')}。`,
      ),
    directives !== '' &&
      say(
        `Left out, to keep the servers on loopback and in their folders: ${directives}.`,
        `为了让服务器只使用回环地址和自己的文件夹，略去了：${directives}。`,
      ),
    unknownCount > 0 &&
      say(
        `The import did not understand ${countOf(unknownCount, 'thing')}, and the export lacks ${plural(unknownCount, 'it', 'them')} too.`,
        `导入时有 ${unknownCount} 处未能理解，导出的文件中同样没有它们。`,
      ),
  ].filter((remark) => remark !== false);
}

function passwordRemark(hasPasswords: boolean, isImported: boolean): Words {
  if (!hasPasswords)
    return say(
      'The servers have no passwords, so any program on the machine can use them.',
      '这些服务器没有密码，本机上的任何程序都能使用它们。',
    );
  return isImported
    ? say(
        'The configs do not have your passwords. They have the import’s stand-ins, such as password-1, which anyone can guess. Replace these before the servers hold anything real.',
        '配置中没有你的密码，只有导入时的替身（如 password-1），任何人都能猜到。存放真实数据之前请替换它们。',
      )
    : say('The configs have the scenario’s passwords in plain text.', '配置中以明文写着场景里的密码。');
}

function otherFactsOf(topology: Topology): Words[] {
  const nodes = rosterOf(topology);
  const hosts = Object.values(topology.hosts ?? {});
  return [
    nodes.some(({ flags }) => flags) &&
      say('flags, which become lines of the config files', '命令行参数（已改写为配置文件中的行）'),
    nodes.some(({ configFile = 'writable' }) => configFile !== 'writable') &&
      say('config files that are absent or cannot be rewritten', '缺失的或无法改写的配置文件'),
    hosts.some(({ zone }) => zone) && say('zones', '可用区'),
    hosts.some(({ memory, disk }) => memory ?? disk) &&
      say('the hosts’ memory and disk sizes', '主机的内存和磁盘大小'),
  ].filter((fact) => fact !== false);
}
