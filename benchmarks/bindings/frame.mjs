// The frame of frame.c through the npm package. Takes the crowd's package and frame.c's save; prints microseconds.
import { readFile } from "node:fs/promises";

import { Library } from "beckon";

const ROUNDS = 150;
const FRAMES = 50;

const library = await Library.load(await readFile(process.argv[2]));
const world = library.createWorld();
world.load(await readFile(process.argv[3]));
const crowd = world.crowd(world.objects().filter((object) => object.info().isAgent));

let best = Infinity;
for (let round = 0; round < ROUNDS; round++) {
  const start = performance.now();
  for (let frame = 0; frame < FRAMES; frame++) {
    world.step();
    for (const event of world.events()) void event;
    crowd.readPositions();
  }
  best = Math.min(best, ((performance.now() - start) * 1000) / FRAMES);
}
console.log(best.toFixed(1));
