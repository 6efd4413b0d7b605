import type { Container, Entry, ValueType } from '../store/value.ts';
import { WRONG_TYPE } from './errors.ts';

export type EntryOf<V> = Entry & { value: V };

/** Makes the check that one type's commands apply to what they looked up: `asList(db.read(key))`. */
export function typeCheck<V extends Container | string>(
  type: ValueType,
): (entry: Entry | undefined) => EntryOf<V> | undefined {
  return (entry) => {
    if (entry !== undefined && entry.type !== type) throw WRONG_TYPE;
    return entry as EntryOf<V> | undefined;
  };
}
