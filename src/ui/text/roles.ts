import { defineText } from './text.ts';

export const ROLE_TEXT = defineText({
  en: { master: 'master', replica: 'replica', spare: 'spare', sentinel: 'sentinel', client: 'client' },
  zh: { master: '主节点', replica: '从节点', spare: '备用', sentinel: '哨兵', client: '客户端' },
});
