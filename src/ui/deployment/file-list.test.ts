import { expect, test } from 'vitest';
import { withAdded } from './file-list.ts';

const filesOf = (names: string, content: string) => names.split(' ').map((name) => ({ name, content }));

test.each([
  ['a.conf b.conf', 'a.conf', 'a.conf=new b.conf=old'],
  ['a.conf', 'b.conf', 'a.conf=old b.conf=new'],
  ['shop/compose.yaml shop/conf/a.conf', 'a.conf', 'shop/compose.yaml=old shop/conf/a.conf=new'],
  ['shop/compose.yaml shop/conf/a.conf', 'conf/a.conf', 'shop/compose.yaml=old shop/conf/a.conf=new'],
  ['shop/compose.yaml shop/gone.conf', 'shop/compose.yaml', 'shop/compose.yaml=new'],
  [
    'shop/compose.yaml shop/a.conf',
    'fixed/compose.yaml fixed/a.conf',
    'fixed/compose.yaml=new fixed/a.conf=new',
  ],
  ['compose.yaml', 'shop/compose.yaml shop/a.conf', 'shop/compose.yaml=new shop/a.conf=new'],
  ['one/redis.conf', 'two/redis.conf', 'one/redis.conf=old two/redis.conf=new'],
])('%s and then %s make %s', (before, added, after) => {
  const { files } = withAdded(filesOf(before, 'old'), filesOf(added, 'new'));
  expect(files.map(({ name, content }) => `${name}=${String(content)}`).join(' ')).toBe(after);
});

test('a file that could be a new version of several replaces none', () => {
  const before = filesOf('one/redis.conf two/redis.conf', 'old');
  const [file] = filesOf('redis.conf', 'new');
  expect(withAdded(before, [file])).toEqual({
    files: before,
    replaced: [],
    undecided: { file, namesakes: before },
  });
});
