import { defineText } from '../text/text.ts';

export const SHARE_TEXT = defineText({
  en: {
    share: 'Share',
    about:
      'The link holds the scenario, its seed, everything you did and this moment. It replays the same run, and nothing is uploaded.',
    link: 'Link',
    element: 'In your own page',
    iframe: 'As an iframe',
    copy: 'Copy',
    copied: 'Copied',
    files: 'Files',
    save: 'Save this run',
    open: 'Open a file',
    log: 'Log as JSON',
    metrics: 'Metrics as CSV',
    image: 'View as an image',
    tooLarge: 'That file is too large to be a scenario.',
  },
  zh: {
    share: '分享',
    about: '链接里包含场景、种子、你的全部操作和当前时刻。它会重放同一次运行，不上传任何内容。',
    link: '链接',
    element: '嵌入你的页面',
    iframe: '作为 iframe',
    copy: '复制',
    copied: '已复制',
    files: '文件',
    save: '保存本次运行',
    open: '打开文件',
    log: '日志（JSON）',
    metrics: '指标（CSV）',
    image: '当前视图的图片',
    tooLarge: '这个文件太大，不是场景文件。',
  },
});
