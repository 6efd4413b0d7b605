import { defineText } from '../text/text.ts';

export const NOTICE_TEXT = defineText({
  en: {
    afresh: 'Start afresh',
    dismiss: 'Dismiss',
    database: {
      denied:
        'Your work is not being kept, because this browser denies the page storage. To keep a run, use Share.',
      full: 'Your latest work is not being kept, because the browser’s storage is full. To keep a run, use Share.',
    },
    local: {
      denied:
        'Your language, theme and finished lessons are not being kept, because this browser denies the page storage.',
      full: 'Your language, theme and finished lessons are not being kept, because the browser’s storage is full.',
    },
    arrivals: {
      resumed: 'This is the lab as you last left it.',
      sourceChanged: 'This is a new run, from the scenario as it is now. Your earlier run is under My work.',
      unreadable:
        'Your kept run could not be read back, so this is a new one. What remains of it is under My work.',
      incomplete:
        'The page was left before your last changes could be kept, so this may be an earlier state of your work.',
      private:
        'This run holds keys from your dump.rdb, so it is not stored and a reload will end it. To keep it, use Share.',
    },
  },
  zh: {
    afresh: '从头开始',
    dismiss: '关闭提示',
    database: {
      denied: '浏览器不允许本页使用存储，你的内容没有被保存。要保留运行，请使用“分享”。',
      full: '浏览器的存储已满，你最新的内容没有被保存。要保留运行，请使用“分享”。',
    },
    local: {
      denied: '浏览器不允许本页使用存储，语言、主题和已完成的课程没有被保存。',
      full: '浏览器的存储已满，语言、主题和已完成的课程没有被保存。',
    },
    arrivals: {
      resumed: '这是你上次离开时的实验。',
      sourceChanged: '这是按当前场景开始的新运行。之前的运行在“我的存档”里。',
      unreadable: '保存的运行无法读回，所以开始了新的运行。残留的内容在“我的存档”里。',
      incomplete: '页面在最后的更改保存之前就关闭了，这里显示的可能是较早的状态。',
      private: '本次运行含有你的 dump.rdb 中的 key，因此不会被保存，刷新后即结束。要保留它，请使用“分享”。',
    },
  },
});
