// Loading the WebAssembly module, and what it may call.

import { type Exports, Handle, layouts, objectOf, readVector, useExports } from "./api.js";
import { type Bytes, openHeap, putF64, renewViews, toF64 } from "./heap.js";

export type ModuleSource = Bytes | WebAssembly.Module | Response;

let locate = (url: URL): Promise<ModuleSource> => fetch(url);
let loading: Promise<void> | undefined;

/** @internal */
export function locateWith(read: typeof locate): void {
  locate = read;
}

/** An exception must not pass through the runtime. The answers are then 0, which counts as the straight line. */
function distance(_: number, agent: bigint, from: number, to: number, count: number, cutoff: number, out: number) {
  const h = Handle.active[Handle.active.length - 1];
  for (let i = 0; i < count; i++) putF64(out + 8 * i, 0);
  try {
    if (h.thrown || !h.distance) return;
    const points = Array.from({ length: count }, (_, i) => readVector(h, to + i * layouts.Vector.sizeof));
    const answers = h.distance(objectOf(h, BigInt.asUintN(64, agent))!, readVector(h, from), points, cutoff);
    if (answers?.length !== count) throw new TypeError("distance() must return a number for each point");
    for (let i = 0; i < count; i++) putF64(out + 8 * i, toF64(answers[i], "A distance"));
  } catch (error) {
    h.thrown = { error };
  }
}

async function compile(source: ModuleSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (!(source instanceof Response)) return WebAssembly.compile(source as BufferSource);
  if (!source.ok) throw new Error(`Cannot fetch ${source.url}: ${source.status}. Serve it, or pass it to init()`);
  return WebAssembly.compile(await source.arrayBuffer());
}

async function instantiate(source: ModuleSource | PromiseLike<ModuleSource>): Promise<void> {
  const module = await compile(await source);
  let carried = 0; // the second result of setjmp()'s helper
  const env: WebAssembly.ModuleImports = {
    emscripten_notify_memory_growth: renewViews,
    setTempRet0: (value: number) => (carried = value),
    getTempRet0: () => carried,
  };
  const wasi: WebAssembly.ModuleImports = { environ_sizes_get: () => 0, environ_get: () => 0 };
  // The C library also asks for files and a clock. There are none, and packages in memory need none.
  const NO_SUCH_CALL = 52;
  for (const wanted of WebAssembly.Module.imports(module))
    if (wanted.module === "wasi_snapshot_preview1") wasi[wanted.name] ??= () => NO_SUCH_CALL;
    else if (wanted.name.startsWith("__syscall_")) env[wanted.name] = () => -NO_SUCH_CALL;
  const imports = { env, wasi_snapshot_preview1: wasi, host: { distance } };
  const exports = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
  openHeap(exports);
  exports._initialize();
  useExports(exports);
}

/** Loads the runtime, once. Library.load() does that itself, from beckon.wasm beside this file: call this first only
 *  to give it from somewhere else. */
export function init(source?: ModuleSource | PromiseLike<ModuleSource>): Promise<void> {
  loading ??= instantiate(source ?? locate(new URL("./beckon.wasm", import.meta.url))).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
