// The binding as a game uses it, and as it must not. The content is tests/embed/yard.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import { BeckonError, Library, WorldObject } from "beckon";

import { c, useExports } from "../node_modules/beckon/dist/api.js";

const yard = readFileSync("yard.beckon");
const library = await Library.load(yard);

function open(options = {}) {
  const world = library.createWorld(options);
  const ann = world.createObject({ definition: "person", name: "Åsa 猫", userKey: 7 });
  const bell = world.createObject({ definition: "bell", position: { x: 4, y: 3 } });
  return { world, ann, bell };
}

const refuses = (code, call) => assert.throws(call, (error) => error instanceof BeckonError && error.code === code);

test("a library lists what it holds", () => {
  assert.ok(library.definitions("object").some((each) => each.id === "bell" && each.isSolid));
  assert.deepEqual(library.parts("bell", "interaction").map((each) => each.id), ["ring", "force"]);
  assert.equal(library.text("bell", "name", "de-AT"), "Glöckchen");
  assert.equal(library.text("bell", "absent"), null);
  assert.match(new TextDecoder().decode(library.asset("bell", "icon").bytes), /<svg/);
});

// CI replays the two files.
test("the flight recorder and the stream give recordings", () => {
  const { world, ann, bell } = open({ distance: (agent, origin, points) => points.map((point) => point.x) });
  refuses("state", () => world.saveRecording());
  world.startRecorder();
  world.startStream({ takesCommands: true });
  ann.order({ object: bell, interaction: "ring" });
  world.step(200);
  writeFileSync("flight.beckon-run", world.saveRecording());
  const pieces = [];
  for (let piece; (piece = world.readStream(1000)).length; ) pieces.push(piece);
  writeFileSync("stream.beckon-run", new Uint8Array(pieces.flatMap((piece) => [...piece])));
  refuses("argument", () => world.obey(new Uint8Array(1000).fill(255)));
  assert.equal(world.isPaused, false);
});

test("a long tick spans frames, and comes out the same", () => {
  const [framed, whole] = [open().world, open().world];
  for (const world of [framed, whole]) for (let i = 0; i < 4000; i++) world.createObject({ definition: "person" });
  const { ticksPerMinute } = framed.info();
  framed.millisecondsPerFrame = 1e-9;
  framed.pass(1.5 / ticksPerMinute);
  assert.deepEqual([framed.nextTick(), framed.info().isMidTick], [false, true]);
  whole.step();
  assert.equal(framed.hash(), whole.hash());
  framed.millisecondsPerFrame = 0;
  framed.pass(2 / ticksPerMinute);
  let ticks = 0;
  while (framed.nextTick()) ticks++;
  whole.step(2);
  assert.deepEqual([ticks, framed.fraction.toFixed(6), framed.hash()], [3, "0.500000", whole.hash()]);
  assert.throws(() => framed.pass(NaN), RangeError);
});

test("values keep their types, and objects their identity", () => {
  const { world, ann, bell } = open();
  const motto = "🎲 ".repeat(100_000);
  ann.set("motto", motto);
  ann.set("energy", 12.5);
  world.set("raining", true);
  assert.deepEqual([ann.get("motto"), ann.get("energy"), world.get("raining")], [motto, 12.5, true]);
  assert.equal(world.find("Åsa 猫"), ann);
  assert.equal(world.object(bell.id), bell);
  assert.ok(world.objects()[1] === bell && bell instanceof WorldObject);
  assert.deepEqual([ann.info().userKey, ann.info().owner, bell.info().position], [7, null, { x: 4, y: 3, z: 0 }]);
});

test("the game does the tasks that it asked for", () => {
  const { world, ann, bell } = open({ hostTasks: ["walk", "act"] });
  ann.order({ object: bell, interaction: "ring" });
  const seen = [];
  for (let tick = 0; tick < 200; tick++) {
    world.step();
    for (const task of world.tasks()) {
      seen.push(task.kind);
      const value = task.kind === "act" ? 2 * world.taskParameter(task.token, "times") : null;
      world.finishTask(task.token, "succeeded", value);
    }
    for (const event of world.events()) if (event.agent === ann && event.object === bell) seen.push(event.kind);
  }
  assert.deepEqual(seen, ["walk", "claimed", "started", "act", "finished", "released"]);
  assert.equal(bell.get("echoes"), 6);
  assert.deepEqual(ann.menu(bell).map((option) => option.why === null), [true, false]);
});

test("a crowd is read and moved at once, past the first memory", () => {
  const world = library.createWorld();
  const create = (x) => world.createObject({ definition: "person", position: { x, y: 1 } });
  const people = [...Array(30_000).keys()].map(create);
  const crowd = world.crowd(world.objects());
  crowd.move(crowd.readPositions().map((each) => each + 1));
  people[1].destroy();
  people[2].set("energy", 5);
  assert.deepEqual([...crowd.readPositions().subarray(0, 9)], [1, 2, 1, NaN, NaN, NaN, 3, 2, 1]);
  assert.deepEqual([...crowd.readFacings().subarray(0, 3)], [0, 1, 0]);
  assert.deepEqual([...crowd.read("energy").subarray(1, 3)], [NaN, 5]);
  refuses("name", () => crowd.read("absent"));
  refuses("stale", () => crowd.move(new Float64Array(90_000)));
});

test("a save loads, and a world moves to a new library", async () => {
  const { world, ann } = open();
  ann.set("energy", 40);
  const save = world.save();
  ann.set("energy", 50);
  world.load(save.buffer);
  const newer = await Library.load({ name: "yard", bytes: new Uint8Array([0, ...yard]).subarray(1) });
  world.reload(newer);
  newer.dispose();
  assert.equal(ann.get("energy"), 40);
  refuses("save", () => world.load(save.subarray(0, 40)));
  refuses("state", () => world.reload(newer));
});

test("the game builds walls, and posts jobs", () => {
  const { world, ann, bell } = open();
  world.setFloor(0, 6, 6);
  world.setTiles(0, 2, 0, 1, 6, [1, 1, 1, 1, 1, 1]);
  assert.deepEqual([...world.floors()[0].tiles.subarray(0, 6)], [0, 0, 1, 0, 0, 0]);
  assert.equal(ann.menu(bell)[0].why, "unreachable");
  assert.deepEqual(bell.passages(ann), []);
  refuses("argument", () => world.setTiles(0, 0, 0, 2, 2, new Uint8Array(3)));
  const job = world.postJob({ reason: "rest", poster: bell });
  assert.ok(world.jobs()[0] === job && world.jobInfo(job).poster === bell);
  world.withdrawJob(job);
  refuses("stale", () => world.jobInfo(job));
});

test("the game measures the walks", () => {
  const { ann, bell } = open({ distance: (agent, origin, points) => points.map(() => agent.get("energy")) });
  ann.set("energy", 33);
  assert.equal(ann.menu(bell)[0].distance, 33);
});

test("what a callback does wrong is thrown by the call, and the world goes on", () => {
  let measure;
  const { world, ann, bell } = open({ distance: (agent, origin, points) => measure(points) });
  measure = () => [];
  assert.throws(() => ann.menu(bell), TypeError);
  for (measure of [() => world.dispose(), () => world.step(), () => bell.destroy()])
    refuses("state", () => ann.menu(bell));
  measure = () => assert.fail("mine");
  ann.order({ object: bell, interaction: "ring" });
  assert.throws(() => world.step(), /mine/);
  measure = (points) => points.map(() => 9);
  world.step(500);
  assert.ok([...world.events()].some((event) => event.kind === "finished"));
});

test("misuse is an ordinary error", () => {
  const { world, ann, bell } = open();
  refuses("name", () => library.createWorld({ scene: "absent" }));
  refuses("name", () => world.createObject({ definition: "absent" }));
  refuses("type", () => ann.set("energy", "high"));
  refuses("stale", () => world.object(2n ** 63n + 5n).info());
  refuses("argument", () => world.createObject({ definition: "bell", position: { x: NaN, y: 0 } }));
  assert.throws(() => ann.order({ reson: "rest" }), /no 'reson'/);
  assert.throws(() => ann.order({ object: open().bell, interaction: "ring" }), /another world/);
  for (const call of [() => ann.get(), () => ann.set("energy"), () => ann.menu(5), () => world.load("text")])
    assert.throws(call, TypeError);
  for (const call of [() => world.step(-1), () => world.step(0.5), () => ann.get("\0"), () => ann.properties("x")])
    assert.throws(call, RangeError);
  assert.throws(() => new Library(), TypeError);
  bell.destroy();
  refuses("stale", () => bell.info());
  const crowd = world.crowd([ann]);
  world.dispose();
  world.dispose();
  for (const call of [() => world.step(), () => ann.info(), () => [...world.events()], () => crowd.readPositions()])
    refuses("state", call);
});

test("a damaged package says what is wrong", async () => {
  const broken = Buffer.from(yard);
  broken.write("<hsa", broken.indexOf("<has"));
  await assert.rejects(Library.load({ name: "mod", bytes: broken }), (error) => {
    assert.deepEqual([error.code, error.diagnostics[0].code], ["content", "unknown-element"]);
    return /^mod\/person.xml:2: /.test(error.message);
  });
  await assert.rejects(Library.load(Buffer.from("<!doctype html>")), /no Beckon package/);
  await assert.rejects(Library.load("yard.beckon"), TypeError);
  for (let at = 16; at < yard.length; at += 199) {
    await assert.rejects(Library.load(yard.subarray(0, at)), BeckonError);
    const changed = Buffer.from(yard).fill(0xff, at, at + 3 < yard.length ? at + 3 : at);
    await Library.load(changed).then(
      (loaded) => loaded.dispose(),
      (error) => assert.ok(error instanceof BeckonError, error),
    );
  }
});

test("a world that is forgotten is freed, and one whose object is held is not", { timeout: 300_000 }, async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const { ann } = open();
  const { pointer } = open().world.handle;
  const freed = [];
  const { bk_world_destroy } = c;
  useExports({ ...c, bk_world_destroy: (world) => (freed.push(world), bk_world_destroy(world)) });
  while (!freed.includes(pointer)) {
    await setImmediate();
    collect();
  }
  assert.ok(!freed.includes(ann.handle.pointer));
  assert.equal(ann.info().name, "Åsa 猫");
});
