import { defineText } from '../text/text.ts';

export const ACTION_TEXT = defineText({
  en: {
    freeze: 'Freeze the holder',
    remedy: 'Remedy',
    more: 'More',
    workers: 'workers',
    slow: ['Slow the holder’s job', 'It keeps running, but overruns its lease'],
    kill: ['Crash the holder', 'It dies without giving the lock back'],
    restart: (server: string) => [`Restart ${server} empty`, 'That Redis server forgets the lock'],
    clock: (server: string) => [`Put ${server}’s clock forward`, 'That Redis server ends the lease early'],
    remedies: {
      none: ['No remedy', 'A lease, which only its owner deletes'],
      fencing: ['Fencing tokens', 'The database refuses an earlier holder'],
      watchdog: ['Watchdog', 'A thread renews the lease'],
      redlock: ['Redlock', 'A majority of five Redis servers'],
    },
    kinds: {
      setnx: 'It never expires',
      'setnx-expire': 'The expiry is a second command',
      'set-nx-ex': 'Anyone may delete it',
      'get-del': 'A gap between check and delete',
      reentrant: 'The holder may take it again',
      'read-write': 'Readers share it',
      fair: 'First come, first served',
    },
  },
  zh: {
    freeze: '冻结持有者',
    remedy: '对策',
    more: '更多',
    workers: '个工作进程',
    slow: ['拖慢持有者的任务', '进程照常运行，但超出了租期'],
    kill: ['让持有者崩溃', '它没释放锁就退出了'],
    restart: (server) => [`清空并重启 ${server}`, '这台 Redis 会忘掉这把锁'],
    clock: (server) => [`把 ${server} 的时钟拨快`, '这台 Redis 会提前结束租约'],
    remedies: {
      none: ['不用对策', '一个租约，只有持有者才删除它'],
      fencing: ['Fencing 令牌', '数据库拒绝更早的持有者'],
      watchdog: ['看门狗', '由一个线程不断续约'],
      redlock: ['Redlock', '五台 Redis 中的多数'],
    },
    kinds: {
      setnx: '永不过期',
      'setnx-expire': '用第二条命令设置过期',
      'set-nx-ex': '谁都可以删除它',
      'get-del': '检查和删除之间有空隙',
      reentrant: '持有者可以再次加锁',
      'read-write': '读者可以共享',
      fair: '先到先得',
    },
  },
});
