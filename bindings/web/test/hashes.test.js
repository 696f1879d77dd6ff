// Every sample's scenes run as they do on Linux. REFERENCE is the folder that tests/embed/hashes.c wrote into.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Library } from "beckon";

const read = (name) => readFileSync(`${process.env.REFERENCE}/${name}`);
const LINE = /^(.*): (\d+) .* state (\w+), save (\w+), resumed (\w+)$/;
const hex = (hash) => hash.toString(16).padStart(16, "0");
const samples = read("samples.txt").toString().trim().split("\n");
const lines = read("hashes.txt").toString().trim().split("\n");

for (const sample of samples)
  test(sample, async () => {
    const library = await Library.load(...sample.split(" ").map(read));
    assert.ok(library.definitions("scene").length > 0);
    for (const scene of library.definitions("scene")) {
      const line = lines.shift();
      const [, name, count, state, save, resumed] = line.match(LINE);
      assert.equal(name, `${scene.package}/${scene.id}`);
      const world = library.createWorld({ scene: scene.id });
      const { ticksPerMinute } = world.info();
      let events = 0;
      for (let minute = 0; minute < 24 * 60; minute++) {
        world.step(ticksPerMinute);
        events += [...world.events()].length;
      }
      assert.deepEqual([events, hex(world.hash())], [Number(count), state], line);
      const theirs = read(`saves/${scene.package}.${scene.id}.${save}`);
      assert.ok(theirs.equals(world.save()), line);
      world.dispose();

      const again = library.createWorld();
      again.load(theirs);
      again.step(1000);
      assert.equal(hex(again.hash()), resumed, line);
      again.dispose();
    }
  });
