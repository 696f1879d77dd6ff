// Beckon for JavaScript: the calls that own memory, or move much of it. The rest is in api.ts.

import {
  BeckonError, c, errorFor, Handle, idOf, layouts, LibraryCalls, objectOf, Results, type Vector, WorldCalls,
  type WorldDef, type WorldObject, writeWorldDef,
} from "./api.js";
import {
  type Bytes, fromWord, getBytes, getNumbers, getText, getU32, getU64, newBytes, newText, putF64, putU32, putU64,
  take, takeUncleared, toF64, toU32, toU64, wrongType,
} from "./heap.js";
import { init } from "./module.js";

export type * from "./api.js";
export { BeckonError, WorldObject } from "./api.js";
export type { Bytes } from "./heap.js";
export { init } from "./module.js";

const MOST_FRAMES_BEHIND = 8;
const STALE = fromWord(Results, "stale", "result");

function destroy({ kind, pointer }: Pick<Handle, "kind" | "pointer">): void {
  if (kind === "world") c.bk_world_destroy(pointer);
  else c.bk_library_destroy(pointer);
}

const forgotten = new FinalizationRegistry(destroy);

function own(handle: Handle, pointer: number): void {
  handle.pointer = pointer;
  forgotten.register(handle, { kind: handle.kind, pointer }, handle);
}

function dispose(handle: Handle): void {
  if (Handle.active.includes(handle)) throw new BeckonError("state", `The ${handle.kind} is in the middle of a call`);
  forgotten.unregister(handle);
  destroy(handle);
  handle.pointer = 0;
}

type TileList = Uint8Array | readonly number[];

function newTiles(tiles: TileList | null): [at: number, count: number] {
  if (tiles === null) return [0, 0];
  if (!(tiles instanceof Uint8Array) && !Array.isArray(tiles)) throw wrongType("tiles", "an array of numbers", tiles);
  return [newBytes(Uint8Array.from(tiles), "tiles"), tiles.length];
}

/** The bytes of a .beckon file. A name serves the messages about it. */
export type Package = Bytes | { name: string; bytes: Bytes };

export interface WorldOptions extends WorldDef {
  /** The game's own walking distances: one for each point, and negative where there is no path. It may answer anything
   *  above `cutoff` for a longer walk. It may read the world, and cannot change it. What it throws is thrown again by
   *  the call that asked. Without it: the scene's map, else the straight line. */
  distance?: ((agent: WorldObject, origin: Vector, points: Vector[], cutoff: number) => ArrayLike<number>) | null;
}

/** Linked packages. It never changes, and serves any number of worlds. */
export class Library extends LibraryCalls {
  /** Checks and links packages, each after those that it requires. Throws a BeckonError that has the diagnostics. */
  static async load(...packages: Package[]): Promise<Library> {
    await init();
    const h = new Handle("library", 0);
    const library = new Library(h);
    own(h, c.bk_library_create(0));
    try {
      if (!packages.length) throw new TypeError("Library.load() needs the bytes of a package");
      for (const [index, each] of packages.entries()) {
        const isNamed = typeof each === "object" && each !== null && "bytes" in each;
        const { name, bytes } = isNamed ? each : { name: `package ${index + 1}`, bytes: each };
        h.run(() => c.bk_library_add_memory(h.pointer, newText(name, "name"), newBytes(bytes, name), bytes.byteLength));
      }
      const result = c.bk_library_link(h.pointer);
      if (!result) return library;
      const diagnostics = library.diagnostics();
      const lines = diagnostics
        .filter((each) => each.isError)
        .map((each) => `${each.file}${each.line ? `:${each.line}` : ""}: ${each.message}`);
      throw errorFor(result, lines.slice(0, 10).join("\n"), diagnostics);
    } catch (error) {
      library.dispose();
      throw error;
    }
  }

  /** The runtime's. State hashes compare within one version. */
  get runtimeVersion(): string {
    return getText(c.bk_version())!;
  }

  /** Without a `scene` the world is empty; "" is the package's own. */
  createWorld(options: WorldOptions = {}): World {
    if (typeof options !== "object" || options === null) throw wrongType("options", "an object", options);
    const { distance = null, ...def } = options;
    if (distance !== null && typeof distance !== "function") throw wrongType("distance", "a function", distance);
    const h = new Handle("world", 0);
    h.distance = distance;
    this.handle.run(() => {
      const at = writeWorldDef(h, take(layouts.WorldDef.sizeof), def);
      const out = take(4);
      putU32(at + layouts.WorldDef.distance, distance ? c.bk_web_distance() : 0);
      const result = c.bk_world_create(this.handle.pointer, at, out);
      const isUnknown = result === fromWord(Results, "name", "result");
      if (result) throw errorFor(result, isUnknown ? `There is no scene '${def.scene}'` : null);
      own(h, getU32(out));
    });
    return new World(h);
  }

  /** Frees it once no world uses it, without waiting for the garbage collector. */
  dispose(): void {
    dispose(this.handle);
  }
}

/** Objects and agents, and their clock. Step it, then read its events and tasks. */
export class World extends WorldCalls {
  /** About how long nextTick() may work after each pass(). 0 is no limit. */
  millisecondsPerFrame = 5;
  #owedTicks = 0;
  #frameBegan = 0;
  #hasWorked = false;

  /** How far game time has passed toward the next tick, from 0 to 1, for a crowd's positions. */
  get fraction(): number {
    return Math.min(this.#owedTicks, 1);
  }

  /** Begins a frame, in which so much game time passes. A world that cannot keep up runs slower. */
  pass(minutes: number): void {
    if (!(toF64(minutes, "minutes") >= 0 && minutes < Infinity)) throw new RangeError("minutes must be from 0");
    const ticks = minutes * this.info().ticksPerMinute;
    if (!this.isPaused) this.#owedTicks = Math.min(this.#owedTicks + ticks, 1 + MOST_FRAMES_BEHIND * ticks);
    this.#frameBegan = performance.now();
    this.#hasWorked = false;
  }

  /** Works on a tick that is due. True once it is whole: read its events and tasks, give input, and call this again.
   *  False when none is due or the frame's time is spent; the next frame goes on from there. */
  nextTick(): boolean {
    const limit = this.millisecondsPerFrame || Infinity;
    while (this.#owedTicks >= 1 && (!this.#hasWorked || performance.now() - this.#frameBegan < limit)) {
      if (this.isPaused) break;
      this.#hasWorked = true;
      if (!this.stepPart()) continue;
      this.#owedTicks--;
      return true;
    }
    return false;
  }

  /** Works on one tick for about `budget` microseconds, and says whether it is whole. A call that changes or saves the
   *  world finishes the tick first, whatever that costs. */
  stepPart(budget = 1000): boolean {
    const h = this.handle;
    return h.run(() => {
      const isWhole = takeUncleared(4);
      c.bk_world_release_text(h.pointer);
      h.check(c.bk_world_step_part(h.pointer, toU32(budget, "budget"), isWhole), true);
      return getU32(isWhole) !== 0;
    });
  }

  /** Whole ticks, however long they take. */
  step(ticks = 1): void {
    const h = this.handle;
    h.run(() => {
      c.bk_world_release_text(h.pointer); // every text was copied when it was read
      h.check(c.bk_world_step(h.pointer, toU32(ticks, "ticks")), true);
    });
  }

  /** The object with an id, such as one that the game kept beside a save. */
  object(id: bigint): WorldObject {
    const object = objectOf(this.handle, toU64(id, "id"));
    if (!object) throw new RangeError("No object has the id 0");
    return object;
  }

  /** For reading or moving many objects in one call. */
  crowd(objects: Iterable<WorldObject>): Crowd {
    return new Crowd(this.handle, [...objects]);
  }

  /** Adds a floor, or replaces the one at `z`. `tiles` go row by row: 1 is a wall, and without them all is floor. */
  setFloor(z: number, width: number, height: number, tiles: TileList | null = null): void {
    const h = this.handle;
    const size = [toU32(width, "width"), toU32(height, "height")] as const;
    h.run(() => h.check(c.bk_world_set_floor(h.pointer, toF64(z, "z"), ...size, ...newTiles(tiles)), true));
  }

  /** Sets a rectangle of the floor at `z`. In the next step those who are built over step out. */
  setTiles(z: number, x: number, y: number, width: number, height: number, tiles: TileList): void {
    const h = this.handle;
    const area = [toU32(x, "x"), toU32(y, "y"), toU32(width, "width"), toU32(height, "height")] as const;
    h.run(() => h.check(c.bk_world_set_tiles(h.pointer, toF64(z, "z"), ...area, ...newTiles(tiles)), true));
  }

  #finishTick(): void {
    if (this.info().isMidTick) this.step(0);
  }

  /** Of the whole state: equal on every platform for equal packages, seed and inputs. */
  hash(): bigint {
    const h = this.handle;
    this.#finishTick();
    return h.run(() => {
      const hash = take(8);
      h.check(c.bk_world_hash(h.pointer, hash), false);
      return getU64(hash);
    });
  }

  /** At any moment. The same bytes load on every platform. */
  save(): Uint8Array<ArrayBuffer> {
    this.#finishTick();
    return this.#written(c.bk_world_save, false);
  }

  /** What the flight recorder holds, since startRecorder(): the content of a .beckon-run file. */
  saveRecording(): Uint8Array<ArrayBuffer> {
    return this.#written(c.bk_world_save_recording, true);
  }

  #written(write: typeof c.bk_world_save, explains: boolean): Uint8Array<ArrayBuffer> {
    const h = this.handle;
    return h.run(() => {
      const size = take(4);
      h.check(write(h.pointer, 0, 0, size), explains);
      const out = take(getU32(size));
      h.check(write(h.pointer, out, getU32(size), size), explains);
      return getBytes(out, getU32(size))!;
    });
  }

  /** Takes what waits in the stream that startStream() began, up to a size. It is empty if nothing does. */
  readStream(capacity = 65536): Uint8Array<ArrayBuffer> {
    const h = this.handle;
    return h.run(() => {
      const size = take(4), out = takeUncleared(toU32(capacity, "capacity"));
      h.check(c.bk_world_read_stream(h.pointer, out, capacity, size), true);
      return getBytes(out, getU32(size))!;
    });
  }

  /** Carries out an editor's commands, for a stream that takes them. */
  obey(commands: Bytes): void {
    const h = this.handle;
    h.run(() => h.check(c.bk_world_obey(h.pointer, newBytes(commands, "commands"), commands.byteLength), true));
  }

  /** An editor's command has paused the world: steps do nothing. */
  get isPaused(): boolean {
    const h = this.handle;
    return h.run(() => c.bk_world_is_paused(h.pointer) !== 0) && !this.info().isMidTick;
  }

  /** Replaces the state with a save, all or nothing. No "created" events come: forget your tasks and list the objects.
   *  Open tasks are announced again, as "resumed". */
  load(save: Bytes): void {
    const h = this.handle;
    h.run(() => h.check(c.bk_world_load(h.pointer, newBytes(save, "save"), save.byteLength), true));
  }

  /** Moves the live world to another library, all or nothing. */
  reload(library: Library): void {
    if (!(library instanceof Library)) throw wrongType("library", "a Library", library);
    const h = this.handle;
    library.handle.run(() => h.run(() => h.check(c.bk_world_reload(h.pointer, library.handle.pointer), true)));
  }

  /** Frees it now, without waiting for the garbage collector. */
  dispose(): void {
    dispose(this.handle);
  }
}

/** A fixed list of objects. Its arrays are filled anew by each reading, so a frame makes no garbage for each object.
 *  One that is gone reads as NaN. */
export class Crowd {
  readonly objects: readonly WorldObject[];
  /** x, y and z of the first object, then of the second, and so on. */
  readonly positions: Float64Array;
  readonly facings: Float64Array;
  readonly #handle: Handle;
  readonly #ids: BigUint64Array;
  readonly #values = new Map<string, { id: number; numbers: Float64Array }>();

  /** @internal */
  constructor(handle: Handle, objects: WorldObject[]) {
    this.objects = objects;
    this.positions = new Float64Array(3 * objects.length);
    this.facings = new Float64Array(3 * objects.length);
    this.#handle = handle;
    this.#ids = BigUint64Array.from(objects, (object) => idOf(handle, object, "Each of a crowd"));
  }

  #read(into: Float64Array, call: (ids: number, out: number) => number): Float64Array {
    return this.#handle.run(() => {
      const out = takeUncleared(into.byteLength);
      const result = call(newBytes(this.#ids, "ids"), out);
      this.#handle.check(result === STALE ? 0 : result, false);
      return getNumbers(out, into);
    });
  }

  /** Fills `positions`, `fraction` (0 to 1) of the way to the next tick. */
  readPositions(fraction = 0): Float64Array {
    return this.#read(this.positions, (ids, out) =>
      c.bk_objects_positions(this.#handle.pointer, ids, this.#ids.length, toF64(fraction, "fraction"), out, 0),
    );
  }

  /** Likewise `facings`. */
  readFacings(fraction = 0): Float64Array {
    return this.#read(this.facings, (ids, out) =>
      c.bk_objects_positions(this.#handle.pointer, ids, this.#ids.length, toF64(fraction, "fraction"), 0, out),
    );
  }

  /** A need, a number or a flag (as 0 or 1) of each. One that lacks it reads as NaN. */
  read(name: string): Float64Array {
    const h = this.#handle;
    const value =
      this.#values.get(name) ??
      h.run(() => {
        const out = take(4);
        h.check(c.bk_world_resolve(h.pointer, newText(name, "name"), out), true);
        return { id: getU32(out), numbers: new Float64Array(this.#ids.length) };
      });
    this.#values.set(name, value);
    return this.#read(value.numbers, (ids, out) => c.bk_objects_get(h.pointer, ids, this.#ids.length, value.id, out));
  }

  /** Reports where the game has moved them, laid out as `positions`. If one move is invalid, none is made. */
  move(positions: ArrayLike<number>, facings?: ArrayLike<number>): void {
    const h = this.#handle;
    const ids = this.#ids;
    const fields = layouts.Move;
    if (positions.length !== 3 * ids.length || (facings && facings.length !== 3 * ids.length))
      throw new RangeError("There must be three numbers for each object");
    h.run(() => {
      const moves = take(fields.sizeof * ids.length);
      for (let i = 0, at = moves; i < ids.length; i++, at += fields.sizeof) {
        putU64(at + fields.object, ids[i]);
        for (let axis = 0; axis < 3; axis++) {
          putF64(at + fields.position + 8 * axis, positions[3 * i + axis]);
          if (facings) putF64(at + fields.facing + 8 * axis, facings[3 * i + axis]);
        }
      }
      h.check(c.bk_objects_move(h.pointer, moves, ids.length), true);
    });
  }
}
