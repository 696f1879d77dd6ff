// The memory of the WebAssembly module: scratch space for arguments, and checked numbers and text on their way in.

/** What this file needs of the module. */
export interface Allocator {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(block: number): void;
}

const SCRATCH_SIZE = 1 << 18;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

let allocator: Allocator;
let bytes: Uint8Array<ArrayBuffer>;
let view: DataView;
let top = 0;
let end = 0;
/** Blocks that did not fit into the scratch space, each with `top` as it was. */
const large: [block: number, top: number][] = [];

/** Memory that has grown is a new buffer. */
export function renewViews(): void {
  bytes = new Uint8Array(allocator.memory.buffer);
  view = new DataView(allocator.memory.buffer);
}

export function openHeap(module: Allocator): void {
  allocator = module;
  renewViews();
  top = allocator.malloc(SCRATCH_SIZE);
  end = top + SCRATCH_SIZE;
}

/** Zeroed bytes, which last until `release()` gets a mark from before them. */
export function take(size: number): number {
  const block = takeUncleared(size);
  bytes.fill(0, block, block + size);
  return block;
}

export function takeUncleared(size: number): number {
  let block = top;
  if (size + 4096 <= end - top) {
    top += (size + 7) & ~7;
  } else {
    block = size < 2 ** 31 ? allocator.malloc(size + 1) : 0;
    if (!block) throw new RangeError("There is not enough memory");
    large.push([block, top]);
    top += 8;
  }
  return block;
}

export function markHeap(): number {
  return top;
}

export function release(mark: number): void {
  while (large.length && large[large.length - 1][1] >= mark) allocator.free(large.pop()![0]);
  top = mark;
}

export const getI32 = (at: number): number => view.getInt32(at, true);
export const getU32 = (at: number): number => view.getUint32(at, true);
export const getU64 = (at: number): bigint => view.getBigUint64(at, true);
export const getSmallU64 = (at: number): number => getU32(at) + getU32(at + 4) * 2 ** 32;
export const getF64 = (at: number): number => view.getFloat64(at, true);
export const putI32 = (at: number, value: number): void => view.setInt32(at, value, true);
export const putU32 = (at: number, value: number): void => view.setUint32(at, value, true);
export const putU64 = (at: number, value: bigint): void => view.setBigUint64(at, value, true);
export const putF64 = (at: number, value: number): void => view.setFloat64(at, value, true);

export function getBytes(at: number, size: number): Uint8Array<ArrayBuffer> | null {
  return at ? bytes.slice(at, at + size) : null;
}

export function getNumbers(at: number, into: Float64Array): Float64Array {
  into.set(new Float64Array(bytes.buffer, at, into.length));
  return into;
}

export function getText(at: number): string | null {
  if (!at) return null;
  // Ids are short and ASCII, and for those the decoder takes several times as long.
  let text = "";
  for (let next = at; next < at + 32 && bytes[next] < 0x80; next++) {
    if (!bytes[next]) return text;
    text += String.fromCharCode(bytes[next]);
  }
  return decoder.decode(bytes.subarray(at, bytes.indexOf(0, at)));
}

export type Bytes = ArrayBuffer | ArrayBufferView;

export function newBytes(given: Bytes, name: string): number {
  if (!ArrayBuffer.isView(given) && !(given instanceof ArrayBuffer)) throw wrongType(name, "bytes", given);
  const at = takeUncleared(given.byteLength);
  const isView = ArrayBuffer.isView(given);
  bytes.set(isView ? new Uint8Array(given.buffer, given.byteOffset, given.byteLength) : new Uint8Array(given), at);
  return at;
}

export function newText(text: string, name: string): number {
  if (typeof text !== "string") throw wrongType(name, "a string", text);
  if (text.includes("\0")) throw new RangeError(`${name} must not hold a NUL`);
  const room = 3 * text.length;
  const at = take(room + 1);
  encoder.encodeInto(text, bytes.subarray(at, at + room));
  return at;
}

export function wrongType(name: string, wanted: string, given: unknown): TypeError {
  return new TypeError(`${name} must be ${wanted}, not ${given === null ? "null" : typeof given}`);
}

export function toF64(value: number, name: string): number {
  if (typeof value !== "number") throw wrongType(name, "a number", value);
  return value;
}

function toWhole(value: number, name: string, low: number, high: number): number {
  if (!Number.isInteger(toF64(value, name)) || value < low || value > high)
    throw new RangeError(`${name} must be a whole number from ${low} to ${high}, not ${value}`);
  return value;
}

export const toI32 = (value: number, name: string): number => toWhole(value, name, -(2 ** 31), 2 ** 31 - 1);
export const toU32 = (value: number, name: string): number => toWhole(value, name, 0, 2 ** 32 - 1);

export function toU64(value: bigint | number, name: string): bigint {
  if (typeof value !== "bigint") return BigInt(toWhole(value, name, 0, Number.MAX_SAFE_INTEGER));
  if (BigInt.asUintN(64, value) !== value) throw new RangeError(`${name} must be from 0 to 2^64 - 1, not ${value}`);
  return value;
}

export function toFlag(value: boolean, name: string): number {
  if (typeof value !== "boolean") throw wrongType(name, "true or false", value);
  return value ? 1 : 0;
}

/** A misspelled option would otherwise do nothing, without a word. */
export function checkFields(given: object, known: readonly string[], name: string): void {
  if (typeof given !== "object" || given === null) throw wrongType(name, "an object", given);
  for (const field of Object.keys(given))
    if (!known.includes(field)) throw new TypeError(`${name} has no '${field}'; it has ${known.join(", ")}`);
}

/** The words that stand for the constants of a C enum. */
export interface Words<Word extends string> {
  numbers: Map<Word, number>;
  words: Word[];
}

export function newWords<Word extends string>(table: Record<Word, number>): Words<Word> {
  const numbers = new Map(Object.entries(table) as [Word, number][]);
  const words: Word[] = [];
  for (const [word, number] of numbers) words[number] = word;
  return { numbers, words };
}

export const toWord = <Word extends string>(all: Words<Word>, number: number): Word => all.words[number];

export function fromWord<Word extends string>(all: Words<Word>, word: Word, name: string): number {
  const number = all.numbers.get(word);
  if (number === undefined) throw new RangeError(`${name} must be one of ${[...all.numbers.keys()].join(", ")}`);
  return number;
}

export function toBits<Word extends string>(all: Words<Word>, words: readonly Word[], name: string): number {
  if (!Array.isArray(words as unknown)) throw wrongType(name, "an array", words);
  return words.reduce((bits, word) => bits | fromWord(all, word, name), 0);
}

/** Calls a function that takes a capacity and gives a count, again if the first guess was too small. */
export function listAll<Entry>(
  size: number,
  fill: (out: number, capacity: number, count: number) => void,
  read: (at: number) => Entry,
): Entry[] {
  const count = take(4);
  for (let capacity = 256; ; capacity = getU32(count)) {
    const out = take(capacity * size);
    fill(out, capacity, count);
    if (getU32(count) <= capacity) return Array.from({ length: getU32(count) }, (_, i) => read(out + i * size));
  }
}
