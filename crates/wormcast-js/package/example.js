import { Body, Stamp, Terrain, Walker, updateCanvas } from "./index.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const sprite = /** @type {HTMLElement} */ (document.querySelector("#worm"));

const land = Terrain.generate(640, 360, "islands", 7);
land.setWalls({ left: true, right: true, top: false, bottom: true });
const crater = Stamp.crater(22);
const worm = new Body(300, 0, 6, 12);
const walker = new Walker({ climb: 4 });

const keys = new Set();
addEventListener("keydown", (event) => keys.add(event.code));
addEventListener("keyup", (event) => keys.delete(event.code));
const scale = () => canvas.clientWidth / land.width;
canvas.addEventListener("pointerdown", (event) => land.stamp(crater, event.offsetX / scale(), event.offsetY / scale()));
document.querySelector("#loading")?.remove();

setInterval(() => {
  if (keys.has("ArrowUp")) worm.jump(2.5);
  walker.step(land, worm, Number(keys.has("ArrowRight")) - Number(keys.has("ArrowLeft")));
  const [left, top, width, height] = [worm.x, worm.y, 6, 12].map((pixels) => `${pixels * scale()}px`);
  Object.assign(sprite.style, { left, top, width, height });
  updateCanvas(context, land);
}, 1000 / 60);
