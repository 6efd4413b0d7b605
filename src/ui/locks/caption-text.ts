import type { LockKind } from '../../clients/locks/locks.ts';
import type { BeatKind } from '../../lab/locks/episodes.ts';
import { defineText } from '../text/text.ts';

interface Facts {
  worker: string;
  other: string;
  /** The counter, after the read or write that is told. */
  value: number;
  token: number;
  /** The highest token that the database has seen. */
  fence: number;
  lock: LockKind;
  isRedisDown: boolean;
}

type Introduction = (masters: number, majority: number) => string;

export const CAPTION_TEXT = defineText({
  en: {
    locks: {
      none: () =>
        'These workers take no lock. Each reads the counter, works, and writes back one more, whatever the others are doing.',
      setnx: () => 'This lock is a key that never expires, so only its holder can remove it.',
      'setnx-expire': () =>
        'This lock takes two commands: one sets the key, and the next gives it an expiry.',
      'set-nx-ex': () =>
        'This lock expires by itself, and a worker that has finished deletes it without asking whose it is.',
      'get-del': () =>
        'A worker that has finished checks that the lock is its own, and deletes it with a second command.',
      lua: () =>
        'Workers take turns to add 1 to a counter. Their lock is a key in Redis that expires by itself, which is called a lease.',
      watchdog: () =>
        'A second thread in the holder, the watchdog, keeps renewing the lease while the job goes on.',
      redlock: (masters, majority) =>
        `Redlock asks ${masters} separate Redis servers for a lease, which is a key that expires. A worker needs ${majority} of them.`,
      reentrant: () => 'The holder of this lock may take it again, and must give it back as many times.',
      'read-write': () => 'Workers that only read may share this lock, but a writer has it alone.',
      fair: () => 'Workers join a queue for this lock, and get it in the order in which they asked.',
      code: () =>
        'Each worker calls your acquire until it says yes, adds 1 to a counter, and calls your release.',
    } satisfies Record<LockKind, Introduction> as Record<LockKind, Introduction>,
    invitation: 'Freeze the holder, and see what the others do.',
    armed: 'The fault is set. It will strike as soon as a worker reaches that point of its job.',
    beats: {
      frozen: ({ worker, lock }) =>
        `${worker} is frozen in the middle of its job, as by a long garbage collection or a stalled machine. ${
          lock === 'setnx'
            ? 'Its lock has no expiry, so the others can only wait.'
            : lock === 'watchdog'
              ? 'Its watchdog is frozen with it, so nothing renews the lease.'
              : 'Redis cannot know that, and its lease goes on draining.'
        }`,
      delayed: ({ worker, lock }) =>
        `${worker} is still running, but its job is taking longer than planned. ${
          lock === 'setnx'
            ? 'Its lock has no expiry, so the others wait.'
            : lock === 'watchdog'
              ? 'Its watchdog goes on renewing the lease.'
              : 'Its lease goes on draining.'
        }`,
      blocked: ({ worker }) =>
        `${worker} holds the lock and asks for it again. This lock does not know its own holder, so ${worker} is waiting for itself.`,
      killed: ({ worker, lock }) =>
        `${worker} has died in the middle of its job, so it will never give the lock back. Only an expiry can free it${lock === 'setnx' ? ', and this lock has none' : ''}.`,
      survived: ({ worker, value }) =>
        `${worker} was held up, but the lock stayed its own all that time. So its write of ${value} does no harm.`,
      ranOut: ({ worker }) =>
        `The lease has run out, so Redis drops the lock. Nobody tells ${worker}, which still believes that it holds it.`,
      vanished: ({ worker }) =>
        `Redis no longer keeps the lock for ${worker}. Nobody tells ${worker}, which still believes that it holds it.`,
      overlap: ({ worker, other }) =>
        `The lock looks free, so Redis gives it to ${worker}. Now ${other} and ${worker} both believe that they hold it.`,
      wroteInOverlap: ({ worker, other, value }) =>
        `${worker} finishes its job and writes ${value}. ${other} is still in the middle of its own, and does not know that the counter has changed.`,
      stuck: ({ isRedisDown, lock }) =>
        isRedisDown
          ? `${lock === 'redlock' ? 'Too many of the Redis servers are' : 'The Redis server that grants the lock is'} down, so no worker can get the lock and the work has stopped.`
          : 'No worker is using the lock, and yet none can get it. They have been refused for longer than any lease would last.',
      tookOver: ({ worker }) =>
        `The lock is free again, so ${worker} takes it and the work goes on. The price was the wait.`,
      fenced: ({ worker, token, fence }) =>
        `Each holder gets a higher number, its fencing token. ${worker} comes with token #${token}, but the database has already seen #${fence}, so it refuses ${worker}.`,
      torn: ({ worker }) =>
        `${worker} read the counter twice under one lock, and another worker wrote to it in between. The lock should have prevented that.`,
      lost: ({ worker, other, value, lock }) =>
        `${worker} read ${value - 1} earlier, so it now writes ${value}, over what ${other} wrote in between. That update is lost. ${
          lock === 'watchdog'
            ? 'A watchdog helps only while its process runs and Redis keeps the key.'
            : lock === 'redlock'
              ? 'More Redis servers cannot stop a late write.'
              : 'The lock alone cannot stop a late write.'
        }`,
    } satisfies Record<BeatKind, (facts: Facts) => string> as Record<BeatKind, (facts: Facts) => string>,
    /** Where the usual sentence rests on how a built-in lock works. */
    ofCode: {
      frozen: ({ worker }) =>
        `${worker} is frozen in the middle of its job, as by a long garbage collection. None of its code runs, not even a timer.`,
      delayed: ({ worker }) =>
        `${worker} is still running, timers and all, but its job is taking longer than planned.`,
      survived: ({ worker, value }) =>
        `${worker} was held up, but nobody else got in. So its write of ${value} does no harm.`,
      overlap: ({ worker, other }) =>
        `Your acquire has said yes to ${worker}. Now ${other} and ${worker} both believe that they hold the lock.`,
      stuck: () =>
        'No worker is using the lock, and yet your acquire has said yes to none for the length of two leases.',
      lost: ({ worker, other, value }) =>
        `${worker} read ${value - 1} earlier, so it now writes ${value}, over what ${other} wrote in between. That update is lost.`,
    } as Partial<Record<BeatKind, (facts: Facts) => string>>,
  },
  zh: {
    locks: {
      none: () => '这些进程不加锁。每个都读出计数器，执行任务，再加一写回，不管别人在做什么。',
      setnx: () => '这把锁是一个永不过期的 key，只有持有者才会删除它。',
      'setnx-expire': () => '这把锁要用两条命令：第一条设置 key，第二条给它加上过期时间。',
      'set-nx-ex': () => '这把锁会自动过期。进程干完活就删除它，不管它此时是谁的。',
      'get-del': () => '进程干完活，先确认锁还是自己的，再用第二条命令删除它。',
      lua: () => '工作进程轮流给计数器加 1。它们的锁是 Redis 里一个会自动过期的 key，这叫作租约。',
      watchdog: () => '持有者有另一个线程，叫作看门狗，它在任务进行期间不断续约。',
      redlock: (masters, majority) =>
        `Redlock 向 ${masters} 台独立的 Redis 申请同一个会过期的 key（租约），有 ${majority} 台同意就算持有锁。`,
      reentrant: () => '这把锁的持有者可以再次加锁，加了几次就要释放几次。',
      'read-write': () => '只读的进程可以共享这把锁，要写入的进程必须独占。',
      fair: () => '进程排队等这把锁，按申请的先后顺序拿到它。',
      code: () => '每个进程反复调用你的 acquire 直到成功，给计数器加 1，再调用你的 release。',
    },
    invitation: '冻结持有者，看看其他进程会怎么做。',
    armed: '故障已设好。一旦有进程的任务执行到那一步，它就会发生。',
    beats: {
      frozen: ({ worker, lock }) =>
        `${worker} 在任务中途被冻结，就像遇上一次很长的 GC，或者机器卡住了。${
          lock === 'setnx'
            ? '它的锁永不过期，其他进程只能等。'
            : lock === 'watchdog'
              ? '看门狗也一起被冻结，没有人续约了。'
              : 'Redis 对此一无所知，租约照样在流逝。'
        }`,
      delayed: ({ worker, lock }) =>
        `${worker} 还在运行，但任务比预计的慢。${lock === 'setnx' ? '它的锁永不过期，其他进程只能等。' : lock === 'watchdog' ? '看门狗仍在续约。' : '租约照样在流逝。'}`,
      blocked: ({ worker }) =>
        `${worker} 持有锁，又再次申请加锁。这把锁认不出自己的持有者，于是 ${worker} 在等它自己。`,
      killed: ({ worker, lock }) =>
        `${worker} 在任务中途崩溃了，再也不会释放锁。只有过期才能让锁空出来${lock === 'setnx' ? '，而这把锁永不过期' : ''}。`,
      survived: ({ worker, value }) => `${worker} 耽搁了一阵，但锁一直是它的，所以它写入 ${value} 没有问题。`,
      ranOut: ({ worker }) => `租约到期，Redis 删掉了锁。没有人通知 ${worker}，它仍以为自己持有锁。`,
      vanished: ({ worker }) =>
        `Redis 已不再为 ${worker} 保留这把锁。没有人通知 ${worker}，它仍以为自己持有锁。`,
      overlap: ({ worker, other }) =>
        `锁看上去是空闲的，于是 Redis 把它给了 ${worker}。现在 ${other} 和 ${worker} 都以为自己持有锁。`,
      wroteInOverlap: ({ worker, other, value }) =>
        `${worker} 完成任务，写入 ${value}。${other} 的任务还没做完，也不知道计数器已经变了。`,
      stuck: ({ isRedisDown, lock }) =>
        isRedisDown
          ? `${lock === 'redlock' ? '宕机的 Redis 太多' : '发放锁的 Redis 宕机了'}，所以没有进程拿得到锁，工作停了下来。`
          : '没有进程在用这把锁，却也没有进程拿得到它。它们被拒绝的时间已经超过了任何租约。',
      tookOver: ({ worker }) => `锁又空出来了，${worker} 拿到它，工作继续。代价是这段等待。`,
      fenced: ({ worker, token, fence }) =>
        `每个持有者都会领到一个递增的编号，叫作 fencing 令牌。${worker} 带着令牌 #${token} 而来，但数据库已经见过 #${fence}，于是拒绝了 ${worker}。`,
      torn: ({ worker }) =>
        `${worker} 在一次持锁期间读了两次计数器，中间却有别的进程写入。锁本应阻止这种事。`,
      lost: ({ worker, other, value, lock }) =>
        `${worker} 早先读到 ${value - 1}，所以现在写入 ${value}，覆盖了 ${other} 在此期间的写入，那次更新丢失了。${
          lock === 'watchdog'
            ? '只有进程在运行、Redis 也留着 key 时，看门狗才有用。'
            : lock === 'redlock'
              ? '再多的 Redis 也拦不住迟到的写入。'
              : '光靠锁拦不住迟到的写入。'
        }`,
    },
    ofCode: {
      frozen: ({ worker }) =>
        `${worker} 在任务中途被冻结，就像遇上一次很长的 GC。它的代码都停了，定时器也不例外。`,
      delayed: ({ worker }) => `${worker} 还在运行，定时器也照常触发，但任务比预计的慢。`,
      survived: ({ worker, value }) =>
        `${worker} 耽搁了一阵，但没有别的进程进来，所以它写入 ${value} 没有问题。`,
      overlap: ({ worker, other }) =>
        `你的 acquire 放行了 ${worker}。现在 ${other} 和 ${worker} 都以为自己持有锁。`,
      stuck: () => '没有进程在用这把锁，可你的 acquire 已有两个租期没有放行任何进程。',
      lost: ({ worker, other, value }) =>
        `${worker} 早先读到 ${value - 1}，所以现在写入 ${value}，覆盖了 ${other} 在此期间的写入，那次更新丢失了。`,
    },
  },
});
