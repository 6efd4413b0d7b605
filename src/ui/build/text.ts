import { defineText } from '../text/text.ts';

export const BUILD_TEXT = defineText({
  en: {
    dragHint: 'Drag a line across the stage to cut the network.',
    partsNobody: 'Everyone is on one side of this line.',
    release: (names: string[]) => `Release to cut off ${names.join(', ')}.`,
    releaseKeys: 'Shift cuts one way, and Esc gives up.',
    releaseOneWay: (names: string[]) => `Release to block only what is sent from ${names.join(', ')}.`,
  },
  zh: {
    dragHint: '在图上拖出一条线，即可切断网络。',
    partsNobody: '所有成员都在这条线的同一侧。',
    release: (names) => `松开即隔离 ${names.join('、')}。`,
    releaseKeys: '按住 Shift 为单向，按 Esc 放弃。',
    releaseOneWay: (names) => `松开即只阻断从 ${names.join('、')} 发出的数据。`,
  },
});
