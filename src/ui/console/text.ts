import { countOf, formatCount, plural } from '../common/format.ts';
import { defineText } from '../text/text.ts';

export const CONSOLE_TEXT = defineText({
  en: {
    output: 'Console output',
    node: 'Node',
    command: 'Command',
    welcome: 'Type any Redis command, or paste several. Tab completes, and help explains.',
    follow: 'Follow redirects (-c)',
    interrupt: 'Interrupt',
    play: 'Let time run',
    waiting: 'Waiting for the reply…',
    running: 'redis-cli is running…',
    listening: 'Listening. To act as a second client, type a line such as redis-cli PUBLISH news hello.',
    queued: (count: number) => `${countOf(count, 'more line')} to send.`,
    connected: (node: string) => `The console is redis-cli already. It now talks to ${node}.`,
    unknownAddress: (address: string, names: string[], example: string) =>
      `No node is at ${address}. Tutorials run every node on one machine, but here each has an address of its own, such as ${example} for ${names[0]}. With redis-cli, a name will do: ${names.join(', ')}.`,
    notSent: (count: number) =>
      `The ${plural(count, 'next line was', `next ${formatCount(count)} lines were`)} meant for that node, and not sent. ↑ recalls ${plural(count, 'it', 'them')}.`,
    handedBack: (count: number) =>
      `${countOf(count, 'pasted line was', 'pasted lines were')} still waiting, and ${plural(count, 'is', 'are')} back at the prompt.`,
    leftUnsent: (count: number) =>
      `The last ${countOf(count, 'line')} of your paste ${plural(count, 'was', 'were')} never sent.`,
    noHelp: (topic: string) => `There is no command or group named ${topic}.`,
    help: (groups: string) =>
      [
        'help COMMAND    its arguments and what it does',
        'help @GROUP     every command of a group',
        'help redis-cli  --cluster, --scan and the rest',
        'clear, Ctrl-L   empties the screen',
        'Ctrl-C          interrupts, and closes the connections',
        'Tab, ↑, ↓       completion and history',
        '',
        `Groups: ${groups}`,
      ].join('\n'),
    you: 'console',
    moved: (slot: number, to: string) => `MOVED: slot ${slot} is on ${to}`,
    ask: (slot: number, to: string) => `ASK: slot ${slot} is moving, try ${to}`,
  },
  zh: {
    output: '控制台输出',
    node: '节点',
    command: '命令',
    welcome: '输入任意 Redis 命令，也可以一次粘贴多条。Tab 补全，help 查看说明。',
    follow: '跟随重定向（-c）',
    interrupt: '中断',
    play: '让时间继续',
    waiting: '正在等待回复…',
    running: 'redis-cli 正在运行…',
    listening: '正在监听。要充当另一个客户端，请输入 redis-cli PUBLISH news hello 这样的命令。',
    queued: (count) => `还有 ${formatCount(count)} 条待发送。`,
    connected: (node) => `控制台本身就是 redis-cli，现在它连接的是 ${node}。`,
    unknownAddress: (address, names, example) =>
      `${address} 上没有节点。教程把所有节点放在一台机器上，而这里每个节点都有自己的地址，例如 ${names[0]} 是 ${example}。在 redis-cli 中写节点名即可：${names.join('、')}。`,
    notSent: (count) => `后面的 ${formatCount(count)} 行是给那个节点的，因此没有发送。按 ↑ 可以找回。`,
    handedBack: (count) => `粘贴的内容还有 ${formatCount(count)} 行未发送，已放回输入框。`,
    leftUnsent: (count) => `粘贴内容的最后 ${formatCount(count)} 行没有发送。`,
    noHelp: (topic) => `没有名为 ${topic} 的命令或分组。`,
    help: (groups) =>
      [
        'help 命令       它的参数和作用',
        'help @分组      该分组的全部命令',
        'help redis-cli  --cluster、--scan 等用法',
        'clear, Ctrl-L   清屏',
        'Ctrl-C          中断并关闭连接',
        'Tab, ↑, ↓       补全与历史',
        '',
        `分组：${groups}`,
      ].join('\n'),
    you: '控制台',
    moved: (slot, to) => `MOVED：槽 ${slot} 在 ${to}`,
    ask: (slot, to) => `ASK：槽 ${slot} 正在迁移，去问 ${to}`,
  },
});

export type ConsoleText = (typeof CONSOLE_TEXT)['en'];
