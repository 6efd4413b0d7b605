import type { Bytes } from '../../../sim/bytes.ts';
import type { Int64, Uint64 } from '../../protocol/numbers.ts';
import { type ConsumerGroup, inNameOrder } from '../../store/consumer-group.ts';
import type { Stream } from '../../store/stream.ts';
import type { StreamId } from '../../store/stream-id.ts';
import type { StreamNode } from '../../store/stream-node.ts';
import { EntryFlag, RAW_ID_BYTES, ValueCode } from './format.ts';
import type { RdbWriter } from './writer.ts';

export function writeStream(writer: RdbWriter, stream: Stream, code: number = ValueCode.stream3): void {
  writer.several(stream.nodes.slice(), (node) => {
    writer.length(RAW_ID_BYTES);
    writeRawId(writer, node.id);
    writer.listpack(elementsOf(node));
  });
  writer.length(stream.length);
  for (const id of [stream.lastId, stream.firstId, stream.maxDeletedId]) writeId(writer, id);
  writer.length(stream.entriesAdded);
  writer.several(inNameOrder(stream.groups), (group) => writeGroup(writer, group, code));
}

/** Counts of live and deleted entries and the shared names; then each entry, ending in its own length. */
function elementsOf(node: StreamNode): (Bytes | Int64)[] {
  const { id: base, names, entries } = node;
  const elements: (Bytes | Int64)[] = [entries.length, 0, names.length, ...names, 0];
  for (const { id, fields } of entries) {
    const start = elements.length;
    const step = node.sharesNames(fields) ? 2 : 1;
    elements.push(
      step === 2 ? EntryFlag.sameNames : 0,
      difference(id.ms, base.ms),
      difference(id.seq, base.seq),
    );
    if (step === 1) elements.push(fields.length / 2);
    for (let index = step - 1; index < fields.length; index += step) elements.push(fields[index]);
    elements.push(elements.length - start);
  }
  return elements;
}

function difference(value: Uint64, base: Uint64): Int64 {
  if (typeof value === 'number' && typeof base === 'number') return value - base;
  return BigInt.asIntN(64, BigInt(value) - BigInt(base));
}

function writeGroup(writer: RdbWriter, group: ConsumerGroup, code: number): void {
  writer.string(group.name);
  writeId(writer, group.lastId);
  writer.length(group.entriesRead);
  writer.several(group.pending.slice(), ({ id, deliveredMs, deliveryCount }) => {
    writeRawId(writer, id);
    writer.littleEndian(deliveredMs, 8);
    writer.length(deliveryCount);
  });
  writer.several(inNameOrder(group.consumers), ({ name, seenMs, activeMs, pending }) => {
    writer.string(name);
    writer.littleEndian(seenMs, 8);
    writer.littleEndian(activeMs, 8);
    writer.several(pending.slice(), ({ id }) => writeRawId(writer, id));
  });
  if (code >= ValueCode.stream5) writer.several(group.givenBack, ({ id }) => writeRawId(writer, id));
}

export function writeId(writer: RdbWriter, { ms, seq }: StreamId): void {
  writer.length(ms);
  writer.length(seq);
}

function writeRawId(writer: RdbWriter, { ms, seq }: StreamId): void {
  writer.bigEndian(ms, 8);
  writer.bigEndian(seq, 8);
}
