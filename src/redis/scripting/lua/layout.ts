/**
 * Where Lua 5.1's structures keep what we read or write directly, in the pinned 32-bit build. A call
 * into WebAssembly costs as much as ten such accesses, and some of these have no call at all.
 * Offsets are in bytes.
 */
export const ThreadField = {
  status: 6,
  top: 8,
  base: 12,
  frame: 20,
  nextInstruction: 24,
  firstFrame: 40,
  nestedCalls: 52,
  nestedCallsAtResume: 54,
  hookInterval: 60,
  hookCountdown: 64,
} as const;

export const FrameField = { base: 0, callee: 4, top: 8, size: 24 } as const;
export const ClosureField = { upvalueCount: 7, nativeFunction: 16, upvalues: 24 } as const;
export const StringField = { hash: 8, length: 12, bytes: 16 } as const;
export const TableField = { marks: 5, logNodeCount: 7, array: 12, nodes: 16, arrayLength: 28 } as const;
/** An entry of a table's hash part. It starts with its value. */
export const NodeField = { key: 16, keyType: 24, next: 28, size: 32 } as const;
export const UserdataField = { marks: 5, bytes: 24 } as const;
export const DebugField = { what: 12, source: 16, line: 20, size: 100 } as const;

/** A stack slot is a number or a pointer, then its type. */
export const SLOT_BYTES = 16;
export const SLOT_TYPE = 8;
export const INSTRUCTION_BYTES = 4;
/** The instruction `JMP -1`: opcode 22, and in the top 18 bits the distance plus 2^17 - 1. */
export const JUMP_TO_ITSELF = ((2 ** 17 - 2) << 14) | 22;
export const BLACK_MARK = 4;
export const FINALIZED_MARK = 8;

export const Type = {
  none: -1,
  nil: 0,
  boolean: 1,
  lightUserdata: 2,
  number: 3,
  string: 4,
  table: 5,
  function: 6,
  userdata: 7,
  thread: 8,
} as const;

export const TYPE_NAMES = 'nil boolean userdata number string table function userdata thread'.split(' ');

export const Outcome = { returned: 0, yielded: 1, failed: 2, outOfMemory: 4 } as const;

export const REGISTRY = -10000;
export const GLOBALS = -10002;
