import { defineText, useText } from '../text/text.ts';
import { useLab } from './hooks.ts';

const TEXT = defineText({
  en: {
    restored:
      'The simulation was cut short, so this run is replayed from its scenario and actions. Press Play to go on.',
    rewound: 'The simulation was cut short again, so this run is back at time 0. Its actions are kept.',
    abandoned: 'The simulation is cut short every time that this run starts, so it has been given up.',
  },
  zh: {
    restored: '模拟意外中断，已根据场景和操作重放本次运行。按播放键继续。',
    rewound: '模拟再次中断，本次运行已回到 0 秒，操作仍然保留。',
    abandoned: '本次运行每次启动都会使模拟中断，已放弃。',
  },
});

/** What went wrong last, until the viewer does something else. */
export function useNotice(): string | undefined {
  const text = useText(TEXT);
  return useLab(({ notice, rescue }) => notice ?? (rescue && text[rescue]));
}
