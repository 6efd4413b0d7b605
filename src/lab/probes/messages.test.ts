import { expect, test } from 'vitest';
import { encodeCommand } from '../../redis/protocol/encode.ts';
import { classify } from '../history/message-kinds.ts';
import { messageProbe } from './messages.ts';

const ID = 'ab'.repeat(20);
const PING = encodeCommand(['PING']);
const question = (ip, id) => encodeCommand(['SENTINEL', 'is-master-down-by-addr', ip, '6379', '3', id]);
const answer = (id) => `*3\r\n:1\r\n$${id.length}\r\n${id}\r\n:3\r\n`;

function opened(payload, isReply) {
  const message = { payload, ...classify('sentinel', payload, isReply) };
  const history = { messages: { find: () => message }, names: { all: {} } };
  return messageProbe.fromJournal({ history } as any, { id: 1 }) as any;
}

test.each([
  ['before', PING + question('10.0.0.1', ID)],
  ['after', question('10.0.0.1', ID) + PING],
])('a request for a vote has its own fields, with a PING %s it', (_, packet) => {
  const { kind, fields, lines } = opened(packet, false);
  expect(kind).toBe('askVote');
  expect(fields).toEqual([
    ['master ip', '10.0.0.1'],
    ['master port', '6379'],
    ['current epoch', '3'],
    ['candidate run id', 'abababab…'],
  ]);
  expect(lines).toContain('PING');
});

test('a packet about two masters has the fields of both, and is named for its vote', () => {
  const questions = opened(question('10.0.0.1', '*') + question('10.0.0.2', ID), false);
  expect(questions.kind).toBe('askVote');
  expect(questions.fields.filter(([name]) => name === 'master ip').map(([, ip]) => ip)).toEqual([
    '10.0.0.1',
    '10.0.0.2',
  ]);
  const answers = opened(`${answer('*')}+PONG\r\n${answer(ID)}`, true);
  expect(answers.kind).toBe('vote');
  expect(answers.fields.map(([, value]) => value)).toEqual(['1', '*', '3', '1', 'abababab…', '3']);
});

test('a vote is found behind any number of other commands', () => {
  expect(opened(PING.repeat(40) + question('10.0.0.1', ID), false).kind).toBe('askVote');
});
