import { defineText } from '../text/text.ts';

export const HOME_TEXT = defineText({
  en: {
    headline: ['See how Redis fails,', 'and how it recovers.'],
    pitch:
      'A faithful Redis runs on simulated machines in this tab, so you can break it, rewind it, and see why it happened.',
    firstLesson: 'Start the first lesson',
    console: 'Open the console',
    liveLab: 'A running lab',
    openLab: 'Open this lab',
    ownDeployment: 'Do you run Redis yourself?',
    rehearse: 'Rehearse a failure on your own config files.',
  },
  zh: {
    headline: ['看 Redis 怎样出故障，', '又怎样恢复。'],
    pitch:
      '一个高度还原的 Redis 就运行在这个标签页的模拟机器上。你可以弄坏它、倒回去重看，弄清楚为什么会这样。',
    firstLesson: '开始第一课',
    console: '打开控制台',
    liveLab: '正在运行的实验',
    openLab: '打开这个实验',
    ownDeployment: '你自己也在运维 Redis？',
    rehearse: '用你自己的配置文件演练一次故障。',
  },
});
