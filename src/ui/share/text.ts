import { defineText } from '../text/text.ts';

export const SHARE_TEXT = defineText({
  en: {
    share: 'Share',
    opens: 'Where it opens',
    openings: { start: 'From the start', moment: 'From this moment' },
    about: {
      moment:
        'The link holds the scenario, its seed, everything you did and this moment. It replays the same run, and nothing is uploaded.',
      start:
        'The link plays this run from time 0, and everything you did happens again in its turn. Nothing is uploaded.',
      exercise:
        'The link and the saved file open it as a student should find it, without anything that you did here. Nothing is uploaded.',
    },
    local:
      'This lab runs on your own computer, so its links open only there. To pass a run on, save it as a file, or put the lab online.',
    link: 'Link',
    element: 'In your own page',
    iframe: 'As an iframe',
    copy: 'Copy',
    copied: 'Copied',
    files: 'Files',
    clip: 'Video or GIF',
    save: 'Save this run',
    open: 'Open a file',
    log: 'Log as JSON',
    metrics: 'Metrics as CSV',
    image: 'View as an image',
    tooLarge: 'That file is too large to be a scenario.',
  },
  zh: {
    share: '分享',
    opens: '打开位置',
    openings: { start: '从头开始', moment: '从此刻开始' },
    about: {
      moment: '链接里包含场景、种子、你的全部操作和当前时刻。它会重放同一次运行，不上传任何内容。',
      start: '链接会从 0 秒开始播放本次运行，你的每个操作都会按时重演。不上传任何内容。',
      exercise:
        '链接和保存的文件打开的都是学生应当看到的初始状态，不包含你在这里做过的任何操作。不上传任何内容。',
    },
    local:
      '这个实验室运行在你自己的电脑上，所以链接只能在本机打开。要把一次运行交给别人，请把它存成文件，或把实验室放到网上。',
    link: '链接',
    element: '嵌入你的页面',
    iframe: '作为 iframe',
    copy: '复制',
    copied: '已复制',
    files: '文件',
    clip: '视频或 GIF',
    save: '保存本次运行',
    open: '打开文件',
    log: '日志（JSON）',
    metrics: '指标（CSV）',
    image: '当前视图的图片',
    tooLarge: '这个文件太大，不是场景文件。',
  },
});
