import { defineText } from '../text/text.ts';

export const BREAK_IT_LABEL = defineText({
  en: { breakIt: 'Break it', hint: 'Let the lab look for the fewest faults that do harm' },
  zh: { breakIt: '找弱点', hint: '让实验室自动寻找能造成损害的最少故障' },
});
