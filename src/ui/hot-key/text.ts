import { HOT_KEY } from '../../shared/hot-key.ts';
import { countOf, formatCount, formatDuration, formatShare } from '../common/format.ts';
import { ROLE_TEXT } from '../text/roles.ts';
import { defineText } from '../text/text.ts';

const localFor = formatDuration(HOT_KEY.localCacheMs).replace('.0', '');

export const HOT_KEY_TEXT = defineText({
  en: {
    client: 'client',
    clients: 'clients',
    asks: (rate: number) => `${countOf(rate, 'read')} a second`,
    asksOften: 'most requests',
    localCache: 'local cache',
    answersLocally: (share: number) => `answers ${formatShare(share)}`,
    roles: { ...ROLE_TEXT.en, spare: 'joining' },
    justAdded: 'new shard',
    busy: (share: number) => `${formatShare(share)} busy`,
    keys: (count: number) => countOf(count, 'key'),
    frozen: 'frozen',
    down: 'down',
    toAnswer: 'to answer',
    noAnswers: 'no answers',
    noRequests: 'no requests',
    someFail: 'some fail',
    allFail: 'all fail',
    failAt: (server: string) => `Requests to ${server} fail, because it is not running.`,
    noQueue: 'No server has a queue.',
    serves: (key: string) => `serves ${key}`,
    servesCopies: (count: number) => `serves ${countOf(count, 'copy', 'copies')}`,
    waiting: (count: number) => `${formatCount(count)} waiting`,
    stuck: (command: string) => `${command} is stuck behind them`,
    stuckAlone: (command: string) => `${command} is stuck`,
    waitFor: (count: number, server: string) =>
      `${count === 1 ? 'request waits' : 'requests wait'} for ${server}`,
    waitInAll: (count: number) => `${count === 1 ? 'request is' : 'requests are'} waiting`,
    forHotKey: (count: number, key: string) => `${formatCount(count)} of them want the same key, ${key}.`,
    before: (what: string, count: number) => `Before ${what}, ${formatCount(count)} were waiting.`,
    attempts: { replicas: 'reading from replicas', copies: 'copying the key', localCache: 'the local cache' },
    adding: (name: string) => `adding ${name}`,
    noHelp: 'No help: a shard is one more master, and a key lives on just one.',
    price: {
      replicas: (count: number) =>
        `The price: ${countOf(count, 'more server')}, whose values may be a moment old.`,
      copies: (count: number) => `The price: each update is ${formatCount(count)} writes.`,
      localCache: (share: number) => `The price: ${formatShare(share)} of answers are out of date.`,
    },
    legend: { hot: 'request for the hot key', other: 'for another key', sent: 'just sent' },
    omitted: (count: number) => `${countOf(count, 'more server')} not shown`,
    forgotten: 'Single requests are not remembered this far back.',
    slowed: (times: number) => `Servers slowed ${formatCount(times)} times, to be easy to overload`,
    size: 'hot reads a second',
    actions: { heat: 'Heat a key', cool: 'Cool it', addShard: 'Add a shard', remedy: 'Remedy' },
    remedies: {
      none: 'No remedy',
      replicas: 'Read from replicas',
      copies: 'Copy the key',
      localCache: 'Local cache',
    },
    captions: {
      calm: 'Each key lives on one master, which answers one request at a time. What happens when everybody wants the same key?',
      slowed: (times: number) =>
        ` These servers are slowed ${formatCount(times)} times, so that a small crowd can overload one.`,
      hot: (key: string) =>
        `Everybody wants ${key}. A key lives on just one master, so all its reads go there. Can that master keep up?`,
      jammed: (key: string, server: string) =>
        `Reads of ${key} come faster than ${server} can answer, so they queue, and requests for its other keys wait behind them.`,
      othersIdle:
        ' The other masters do not have the key. Would adding a shard, which is one more master, help?',
      overworked: (server: string) => `${server} is sent more than it can answer, so requests queue for it.`,
      draining: (server: string) => `No key is hot now, but ${server} has a queue of requests to work off.`,
      silent: (server: string) =>
        `${server} is not working flat out, but its answers are slow to come back, so requests for it pile up.`,
      down: (server: string) =>
        `${server} is not running, so requests for its keys wait until they time out.`,
      failing: (server: string) => `${server} is not running, so the requests that go to it fail.`,
      appCache:
        'The application keeps what it has read in its own memory for a while, so repeated reads do not reach Redis. When a key changes, it may serve the old value.',
      joining: (name: string) =>
        `${name} is joining as a new shard: one more master, which takes over some keys from each of the others.`,
      willItShrink: ' Will the queue shrink?',
      joinFailed: (name: string) =>
        `${name} could not finish taking over its share of the keys. The console, under Details, says why.`,
      shardUseless: (name: string, key: string, server: string) =>
        `${name} took over some keys, but a shard takes whole keys, and ${key} is one key. All its reads still go to one master, ${server}, so the queue stays. Try a remedy.`,
      replicas: (names: string[]) =>
        `Reads of the hot key now go to ${names.join(' and ')}, which ${names.length === 1 ? 'keeps a copy' : 'keep copies'} of a master's data. That frees the master, but a change takes a moment to reach a replica.`,
      noReplicas:
        'Reads of the hot key are to go to the replicas of its master. Until one is found, they still go to the master.',
      copies: (key: string) =>
        `${key} is also stored under other names, which spreads it over the masters, and each read picks one at random. Every update must now write all of them.`,
      localCache: (key: string) =>
        `The application keeps ${key} in its own memory for ${localFor}, so few reads reach Redis. When the key changes, it goes on serving the old value until then.`,
    },
  },
  zh: {
    client: '客户端',
    clients: '客户端',
    asks: (rate) => `每秒 ${formatCount(rate)} 次读取`,
    asksOften: '占了大多数请求',
    localCache: '本地缓存',
    answersLocally: (share) => `回答了 ${formatShare(share)}`,
    roles: { ...ROLE_TEXT.zh, spare: '加入中' },
    justAdded: '新分片',
    busy: (share) => `繁忙 ${formatShare(share)}`,
    keys: (count) => `${formatCount(count)} 个 key`,
    frozen: '已冻结',
    down: '已宕机',
    toAnswer: '响应时间',
    noAnswers: '没有响应',
    noRequests: '没有请求',
    someFail: '部分失败',
    allFail: '全部失败',
    failAt: (server) => `${server} 没在运行，发给它的请求都失败了。`,
    noQueue: '没有哪台服务器在排队。',
    serves: (key) => `提供 ${key}`,
    servesCopies: (count) => `提供 ${formatCount(count)} 份拷贝`,
    waiting: (count) => `${formatCount(count)} 个在排队`,
    stuck: (command) => `${command} 被堵在后面`,
    stuckAlone: (command) => `${command} 被堵住了`,
    waitFor: (_, server) => `个请求在等 ${server}`,
    waitInAll: () => '个请求在等待',
    forHotKey: (count, key) => `其中 ${formatCount(count)} 个要的是同一个 key：${key}。`,
    before: (what, count) => `${what}之前：${formatCount(count)} 个。`,
    attempts: { replicas: '改读从节点', copies: '复制 key ', localCache: '启用本地缓存' },
    adding: (name) => `加入 ${name} `,
    noHelp: '没有用：分片就是多一个主节点，而一个 key 只在其中一个上。',
    price: {
      replicas: (count) => `代价：多用 ${formatCount(count)} 台服务器，读到的值可能稍旧。`,
      copies: (count) => `代价：每次更新要写 ${formatCount(count)} 次。`,
      localCache: (share) => `代价：${formatShare(share)} 的回答是旧值。`,
    },
    legend: { hot: '热点 key 请求', other: '其他请求', sent: '刚发出' },
    omitted: (count) => `另有 ${formatCount(count)} 台服务器未显示`,
    forgotten: '太久以前的单个请求没有保留。',
    slowed: (times) => `服务器已放慢 ${formatCount(times)} 倍，这样才容易压垮`,
    size: '次热点读取每秒',
    actions: { heat: '制造热点', cool: '停止热点', addShard: '增加分片', remedy: '对策' },
    remedies: { none: '不用对策', replicas: '读从节点', copies: '复制多份 key', localCache: '本地缓存' },
    captions: {
      calm: '每个 key 只存在一个主节点上，而主节点一次只回答一个请求。如果大家都要同一个 key，会怎样？',
      slowed: (times) => `这些服务器被放慢了 ${formatCount(times)} 倍，浏览器才压得垮它们。`,
      hot: (key) => `大家都在读 ${key}。一个 key 只存在一个主节点上，所以读请求全都去了那里。它忙得过来吗？`,
      jammed: (key, server) =>
        `${key} 的读请求来得比 ${server} 回答得快，于是排起了队，它上面其他 key 的请求也被堵在后面。`,
      othersIdle: '别的主节点没有这个 key，帮不上忙。再加一个分片，也就是多一个主节点，有用吗？',
      overworked: (server) => `发给 ${server} 的请求超出了它的处理能力，于是排起了队。`,
      draining: (server) => `现在没有热点 key，但 ${server} 还有积压的请求要处理。`,
      silent: (server) => `${server} 并没有满负荷，但它的回答没有及时回来，于是它的请求越积越多。`,
      down: (server) => `${server} 没在运行，所以它的请求只能等到超时。`,
      failing: (server) => `${server} 没在运行，所以发给它的请求都失败了。`,
      appCache:
        '应用把读到的内容在自己的内存里保留一段时间，所以重复的读取不会到达 Redis。key 改变后，它可能返回旧值。',
      joining: (name) => `${name} 正在作为新分片加入：多一个主节点，从其他主节点各接管一些 key。`,
      willItShrink: '队伍会变短吗？',
      joinFailed: (name) => `${name} 没能接管完它那部分 key。原因见“详情”里的控制台。`,
      shardUseless: (name, key, server) =>
        `${name} 接管了一些 key，但分片只能整个地搬 key，而 ${key} 就是一个 key。它的读请求仍然全去 ${server}，队伍照旧。试试对策吧。`,
      replicas: (names) =>
        `热点 key 的读请求现在发给 ${names.join('、')}，从节点存有主节点数据的副本。主节点解放了，但改动要过一会儿才到从节点，所以可能读到旧值。`,
      noReplicas: '热点 key 的读请求应当发给它所在主节点的从节点。在找到从节点之前，它们仍然发给主节点。',
      copies: (key) =>
        `${key} 还以别的名字存了几份，它们分散在各个主节点上，每次读取随机选一份。现在每次更新都得把它们全写一遍。`,
      localCache: (key) =>
        `应用把 ${key} 在自己的内存里保留 ${localFor}，所以很少有读请求到达 Redis。key 改变后，在此期间它仍会返回旧值。`,
    },
  },
});

export type HotKeyText = typeof HOT_KEY_TEXT.en;
