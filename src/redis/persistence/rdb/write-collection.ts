import type { Bytes } from '../../../sim/bytes.ts';
import { formatDouble } from '../../protocol/doubles.ts';
import { Hash } from '../../store/hash.ts';
import { List } from '../../store/list.ts';
import { MemberSet } from '../../store/member-set.ts';
import { SortedSet } from '../../store/sorted-set.ts';
import { Stream } from '../../store/stream.ts';
import type { Container } from '../../store/value.ts';
import { ListNode, ValueCode } from './format.ts';
import { packIntset } from './intset.ts';
import { packListpack } from './listpack.ts';
import { writeStream } from './write-stream.ts';
import type { RdbWriter } from './writer.ts';

export function writeCollection(writer: RdbWriter, value: Container): void {
  if (value instanceof List) writeList(writer, value);
  else if (value instanceof MemberSet) writeSet(writer, value);
  else if (value instanceof Hash) writeHash(writer, value);
  else if (value instanceof SortedSet) writeSortedSet(writer, value);
  else if (value instanceof Stream) writeStream(writer, value);
}

export function codeOfCollection(value: Container): number {
  const isPacked = value.encoding === 'listpack';
  switch (value.type) {
    case 'list':
      return ValueCode.listOfListpacks;
    case 'set':
      return value.encoding === 'intset'
        ? ValueCode.setIntset
        : isPacked
          ? ValueCode.setListpack
          : ValueCode.set;
    case 'hash':
      return isPacked ? ValueCode.hashListpack : ValueCode.hash;
    case 'zset':
      return isPacked ? ValueCode.zsetListpack : ValueCode.zset;
    default:
      return ValueCode.stream3;
  }
}

function writeList(writer: RdbWriter, list: List): void {
  writer.several(list.byNode(), (elements) => {
    writer.length(ListNode.packed);
    writer.written(packListpack(elements));
  });
}

function writeSet(writer: RdbWriter, { encoding, members }: MemberSet): void {
  if (encoding === 'hashtable') writer.several(members, (member) => writer.string(member));
  else if (encoding === 'intset') writer.string(packIntset(members));
  else writer.written(packListpack(members));
}

function writeHash(writer: RdbWriter, hash: Hash): void {
  const elements = hash.fieldsAndValues();
  if (hash.encoding === 'listpack') return writer.written(packListpack(elements));
  writer.length(hash.length);
  for (const element of elements) writer.string(element);
}

function writeSortedSet(writer: RdbWriter, set: SortedSet): void {
  if (set.encoding === 'listpack') {
    const elements: Bytes[] = [];
    set.forEach((member, score) => elements.push(member, formatDouble(score)));
    return writer.written(packListpack(elements));
  }
  const writePair = (member: Bytes, score: number): void => {
    writer.string(member);
    writer.double(score);
  };
  writer.length(set.length);
  // Highest first, which lets Redis insert each at the head of its skip list.
  set.forEach(writePair, 0, set.length, true);
}
