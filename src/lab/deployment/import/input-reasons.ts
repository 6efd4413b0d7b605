import { countOf } from '../../../shared/counts.ts';
import { say, type Words } from '../words.ts';

/** What the report says of the given files, and of a running deployment's output. */
export const INPUT_WHY = {
  notText: say(
    'This is not UTF-8 text or an RDB file. Save it as UTF-8.',
    '这不是 UTF-8 文本或 RDB 文件。请另存为 UTF-8。',
  ),
  badZip: say(
    'This archive is damaged, or holds more than 64 MB. Unpack it, and give the files that matter.',
    '这个压缩包已损坏，或内容超过 64 MB。请解压后提供相关的文件。',
  ),
  emptyConfig: say(
    'This file is empty, so every setting has its default.',
    '这个文件是空的，所有设置都取默认值。',
  ),
  namesakes: (count: number, name: string): Words =>
    say(
      `${count} different files are called ${name}, and the first was taken for this one. Give the whole folder, or put each file’s folder in its name.`,
      `有 ${count} 个不同的文件都叫 ${name}，这里取了第一个。请提供整个文件夹，或在每个文件名前加上它所在的文件夹。`,
    ),
  standsFor: (path: string): Words => say(`Taken to be ${path}.`, `视为 ${path}。`),
  corruptTable: say(
    'Not a whole line of CLUSTER NODES. Paste it again, without wrapping.',
    '不是完整的 CLUSTER NODES 行。请重新粘贴，不要折行。',
  ),
  otherTable: (file: string): Words => say(`The layout is taken from ${file}.`, `布局取自 ${file}。`),
  failedNode: say(
    'It has failed or never joined, and has no slots, so it is left out.',
    '它已失效或从未加入，且没有槽，因此略去。',
  ),
  emptyMaster: say('It serves no slots, so it becomes a spare.', '它不负责任何槽，因此成为备用节点。'),
  orphan: say(
    'A master has no replica while another has several, so replicas evidently do not move by themselves.',
    '有的主节点没有从节点，有的却有多个，可见从节点不会自行迁移。',
  ),
  openSlots: say(
    'Slots that are being moved stay with their present owner.',
    '正在迁移的槽留在当前所有者处。',
  ),
  uncovered: (count: number): Words =>
    say(
      `${countOf(count, 'slot has', 'slots have')} no master. Is the table complete?`,
      `${count} 个槽没有主节点。节点表完整吗？`,
    ),
};
