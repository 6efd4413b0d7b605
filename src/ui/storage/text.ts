import { countOf } from '../common/format.ts';
import { defineText } from '../text/text.ts';
import { NOTICE_TEXT } from './notice-text.ts';

export const STORAGE_TEXT = defineText({
  en: {
    title: 'My work',
    about:
      'This browser keeps each lab as you leave it: the run, your drafts and your place. Nothing is uploaded.',
    afresh: NOTICE_TEXT.en.afresh,
    afreshHint: 'Opens this lab as a new visitor finds it. What you have now moves to the list below.',
    earlier: 'Earlier work on this lab',
    earlierHint: (days: number) =>
      `Runs that you replaced, and the work of other tabs, stay here for ${days} days.`,
    none: 'There is none yet.',
    open: 'Open',
    ownScenario: 'your own scenario',
    actions: (count: number) => countOf(count, 'action'),
    draft: 'a draft scenario',
    step: (step: number) => `step ${step} of the lesson`,
    settings: 'your settings',
    separator: ', ',
  },
  zh: {
    title: '我的存档',
    about: '浏览器会按你离开时的样子保存每个实验：运行、草稿和学习进度。不上传任何内容。',
    afresh: NOTICE_TEXT.zh.afresh,
    afreshHint: '像第一次访问那样打开本实验。现在的内容会移到下面的列表中。',
    earlier: '本实验之前的存档',
    earlierHint: (days) => `被替换的运行和其他标签页的内容会在这里保留 ${days} 天。`,
    none: '暂时没有。',
    open: '打开',
    ownScenario: '你自己的场景',
    actions: (count) => `${count} 次操作`,
    draft: '场景草稿',
    step: (step) => `课程第 ${step} 步`,
    settings: '你的设置',
    separator: '，',
  },
});
