import type { Bytes } from '../../../sim/bytes.ts';
import type { ConfigValues } from '../../config/directives.ts';
import { parseDouble } from '../../protocol/doubles.ts';
import { Hash, type HashLimits } from '../../store/hash.ts';
import { List } from '../../store/list.ts';
import { MemberSet, type SetEncoding, type SetLimits } from '../../store/member-set.ts';
import { SortedSet } from '../../store/sorted-set.ts';
import type { Container } from '../../store/value.ts';
import { ListNode, RdbError, ValueCode } from './format.ts';
import { unpackIntset } from './intset.ts';
import { unpackListpack } from './listpack.ts';
import { unpackZiplist, unpackZipmap } from './old-packings.ts';
import { readStream } from './read-stream.ts';
import type { RdbReader } from './reader.ts';

type Scored = readonly [member: Bytes, score: number];

/** In place of the length of a score's text. */
const SPECIAL_SCORES = new Map([
  [253, NaN],
  [254, Infinity],
  [255, -Infinity],
]);

/** Each takes the encoding that this server's limits give it, whatever it had when it was saved. */
export function readCollection(reader: RdbReader, code: number, config: ConfigValues): Container {
  const string = (): Bytes => reader.string();
  switch (code) {
    case ValueCode.list:
      return List.of(config, reader.several(string));
    case ValueCode.listZiplist:
      return List.of(config, reader.packed(unpackZiplist));
    case ValueCode.listOfZiplists:
      return listOf(
        reader.several(() => reader.packed(unpackZiplist)),
        config,
      );
    case ValueCode.listOfListpacks:
      return listOf(
        reader.several(() => readListNode(reader)),
        config,
      );
    case ValueCode.set:
      return setOf(reader.several(string), 'intset', config);
    case ValueCode.setIntset:
      return setOf(reader.packed(unpackIntset), 'intset', config);
    case ValueCode.setListpack:
      return setOf(reader.packed(unpackListpack), 'listpack', config);
    case ValueCode.hash:
      return hashOf(reader.several(string, 2), config);
    case ValueCode.hashZipmap:
      return hashOf(reader.packed(unpackZipmap), config);
    case ValueCode.hashZiplist:
      return hashOf(reader.packed(unpackZiplist), config);
    case ValueCode.hashListpack:
      return hashOf(reader.packed(unpackListpack), config);
    case ValueCode.zset:
      return sortedSetOf(
        reader.several((): Scored => [string(), reader.double()]),
        config,
      );
    case ValueCode.zsetWithTextScores:
      return sortedSetOf(
        reader.several((): Scored => [string(), readTextScore(reader)]),
        config,
      );
    case ValueCode.zsetZiplist:
      return sortedSetOf(withScores(reader.packed(unpackZiplist)), config);
    case ValueCode.zsetListpack:
      return sortedSetOf(withScores(reader.packed(unpackListpack)), config);
    case ValueCode.stream1:
    case ValueCode.stream2:
    case ValueCode.stream3:
      return readStream(reader, code, config);
    default:
      throw new RdbError(whyUnreadable(reader, code));
  }
}

function whyUnreadable(reader: RdbReader, code: number): string {
  if (code === ValueCode.earlyModule) return 'Pre-release module format not supported';
  if (code !== ValueCode.module) return `Unknown RDB encoding type ${code}`;
  return `The RDB file contains module data I can't load: no matching module type '${reader.moduleName()}'`;
}

function readListNode(reader: RdbReader): Bytes[] {
  const kind = reader.length();
  if (kind === ListNode.packed) return reader.packed(unpackListpack);
  if (kind === ListNode.plain) return [reader.string()];
  throw new RdbError('Quicklist integrity check failed.');
}

/** `flat` takes several times as long. */
function listOf(nodes: readonly Bytes[][], config: ConfigValues): List {
  const elements: Bytes[] = [];
  for (const node of nodes) for (const element of node) elements.push(element);
  return List.of(config, elements);
}

function setOf(members: readonly Bytes[], firstEncoding: SetEncoding, limits: SetLimits): MemberSet {
  const set = new MemberSet(firstEncoding);
  set.expect(members.length, limits);
  for (const member of members)
    if (!set.add(member, limits)) throw new RdbError('Duplicate set members detected');
  return set;
}

function hashOf(elements: readonly Bytes[], limits: HashLimits): Hash {
  const hash = new Hash();
  if (elements.length % 2 !== 0) throw new RdbError('Hash listpack integrity check failed.');
  hash.expect(elements.length / 2, limits);
  for (let index = 0; index < elements.length; index += 2) {
    if (!hash.set(elements[index], elements[index + 1], limits))
      throw new RdbError('Duplicate hash fields detected');
  }
  return hash;
}

function sortedSetOf(pairs: readonly Scored[], config: ConfigValues): SortedSet {
  const set = new SortedSet(config);
  set.expect(pairs.length);
  for (const [member, score] of pairs) {
    if (Number.isNaN(score)) throw new RdbError('Zset with NAN score detected');
    if (!set.set(member, score)) throw new RdbError('Duplicate zset fields detected');
  }
  return set;
}

function withScores(elements: readonly Bytes[]): Scored[] {
  if (elements.length % 2 !== 0) throw new RdbError('Zset listpack integrity check failed.');
  const pairs: Scored[] = [];
  for (let index = 0; index < elements.length; index += 2) {
    pairs.push([elements[index], parseDouble(elements[index + 1]) ?? NaN]);
  }
  return pairs;
}

function readTextScore(reader: RdbReader): number {
  const length = reader.byte();
  return SPECIAL_SCORES.get(length) ?? parseDouble(reader.bytes(length)) ?? NaN;
}
