// The house sample, living in a page. It knows nothing of the house: another package with a map does as well.
import { Library } from "beckon";

/** @typedef {import("beckon").WorldObject} WorldObject */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const library = await Library.load(await (await fetch("house.beckon")).arrayBuffer());
const world = library.createWorld({ scene: "" });
const floors = world.floors();
const floorPicker = /** @type {HTMLSelectElement} */ (byId("floor"));
const canvas = byId("map").appendChild(document.createElement("canvas"));

/** @type {Map<WorldObject, HTMLButtonElement>} */
const figures = new Map();
/** @type {Map<string, string>} */
const pictures = new Map();
const orders = new Set();
let chosen = world.objects().find((object) => object.info().isAgent);

/** @param {WorldObject} object */
function nameOf(object) {
  const { name, definition, isAgent } = object.info();
  return isAgent && name ? name[0].toUpperCase() + name.slice(1) : (library.text(definition, "name") ?? definition);
}

/** As seen from above if it has such a picture, else its icon. @param {string} definition */
function pictureOf(definition) {
  const ids = library.parts(definition, "asset").map((part) => part.id);
  const id = ["plan", "icon"].find((each) => ids.includes(each));
  if (id && !pictures.has(definition)) {
    const { bytes, file } = library.asset(definition, id);
    const type = file?.endsWith(".svg") ? "image/svg+xml" : "";
    if (bytes) pictures.set(definition, URL.createObjectURL(new Blob([bytes], { type })));
  }
  return pictures.get(definition);
}

function drawWalls() {
  const { width, height, tiles } = floors[floorPicker.selectedIndex];
  Object.assign(canvas, { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  tiles?.forEach((tile, index) => {
    pen.fillStyle = tile === 1 ? "#77767b" : "#efe6d5";
    pen.fillRect(index % width, Math.floor(index / width), 1, 1);
  });
  byId("map").style.cssText = `--columns: ${width}; --rows: ${height}`;
}

/** The highest floor that is not above a height. @param {number} z */
function floorAt(z) {
  return floors.filter((floor, index) => index > 0 && floor.z <= z).length;
}

/** @param {WorldObject} agent @param {WorldObject} object */
function showMenu(agent, object) {
  byId("what").textContent = nameOf(object);
  const buttons = agent.menu(object).map(({ interaction, why }) => {
    const button = document.createElement("button");
    button.textContent = library.text(object.info().definition, `${interaction}.name`) + (why ? ` (${why})` : "");
    button.disabled = why !== null;
    button.onclick = () => {
      if (figures.has(agent) && figures.has(object)) orders.add(agent.giveOrder({ object, interaction }));
    };
    return button;
  });
  byId("menu").replaceChildren(...(buttons.length ? buttons : ["There is nothing to do here."]));
}

/** @param {WorldObject} object */
function addFigure(object) {
  const { definition, isAgent, isPhysical, width, depth, facing } = object.info();
  if (!isPhysical || figures.has(object)) return;
  const figure = Object.assign(document.createElement("button"), { title: nameOf(object) });
  const turn = isAgent ? 0 : Math.atan2(-facing.x, facing.y);
  figure.dataset.definition = definition;
  figure.classList.toggle("agent", isAgent);
  figure.style.cssText = `--width: ${width || 1}; --depth: ${depth || 1}; --turn: ${turn}rad`;
  const src = pictureOf(definition);
  if (src) figure.append(Object.assign(new Image(), { src, alt: "" }));
  figure.onclick = () => (isAgent || !chosen ? (chosen = object) : showMenu(chosen, object));
  figures.set(object, figure);
  byId("map").append(figure);
}

/** Events may be about objects that are gone by now, so the figures follow the list. */
function updateFigures() {
  const alive = new Set(world.objects());
  alive.forEach(addFigure);
  for (const [object, figure] of figures)
    if (!alive.has(object)) {
      figure.remove();
      figures.delete(object);
    }
  if (chosen && !alive.has(chosen)) chosen = undefined;
  return world.crowd(figures.keys());
}

/** @param {number} minutes */
function clock(minutes) {
  return new Date(minutes * 60_000).toISOString().slice(11, 16);
}

/** @param {import("beckon").Event} event */
function tell({ agent, object, interaction, order }) {
  if (!agent || !object || !figures.has(agent) || !figures.has(object)) return;
  const line = document.createElement("li");
  const deed = library.text(object.info().definition, `${interaction}.name`);
  line.textContent = `${clock(world.info().minutes)} ${nameOf(agent)}: ${deed}`;
  line.classList.toggle("ordered", orders.has(order));
  byId("story").prepend(line);
  byId("story").children[200]?.remove();
}

function showNeeds() {
  byId("who").textContent = chosen ? nameOf(chosen) : "Nobody is chosen";
  const rows = (chosen?.properties("need") ?? []).flatMap(({ name, value, min, max }) => [
    Object.assign(document.createElement("span"), { textContent: library.name("need", name ?? "") }),
    Object.assign(document.createElement("meter"), { min, max, value, low: min + (max - min) / 4, optimum: max }),
  ]);
  byId("needs").replaceChildren(...rows);
}

if (location.hash === "#paused") /** @type {HTMLElement} */ (byId("speed").querySelector("input")).click();
floorPicker.append(...floors.map((floor, index) => new Option(index ? `Floor ${index}` : "Ground floor")));
floorPicker.hidden = floors.length < 2;
floorPicker.onchange = drawWalls;
drawWalls();
let crowd = updateFigures();
let before = performance.now();

/** @param {number} now */
function frame(now) {
  const minutesASecond = Number(new FormData(/** @type {HTMLFormElement} */ (byId("speed"))).get("minutes"));
  world.pass((Math.min(Math.max(now - before, 0), 250) / 1000) * minutesASecond);
  before = now;
  const events = [];
  while (world.nextTick()) events.push(...world.events());

  if (events.some(({ kind }) => kind === "created" || kind === "destroyed")) crowd = updateFigures();
  events.filter(({ kind }) => kind === "started").forEach(tell);
  const positions = crowd.readPositions(world.fraction);
  crowd.objects.forEach((object, index) => {
    const figure = figures.get(object);
    figure?.style.setProperty("--x", String(positions[3 * index]));
    figure?.style.setProperty("--y", String(positions[3 * index + 1]));
    figure?.toggleAttribute("hidden", floorAt(positions[3 * index + 2]) !== floorPicker.selectedIndex);
    figure?.classList.toggle("chosen", object === chosen);
  });
  const { minutes } = world.info();
  byId("clock").textContent = `Day ${Math.floor(minutes / 1440) + 1}, ${clock(minutes)}`;
  showNeeds();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
