import { Application, BufferImageSource, Sprite, Texture } from "pixi.js";
import init, { Bodies, Body, Stamp, Terrain, Walker, Watcher } from "wormcast/slim";
import wasm from "wormcast/slim.wasm?url";

const [WIDTH, HEIGHT, LEMMINGS, TICK_MS] = [640, 360, 1000, 1000 / 60];

/**
 * A sprite of `land`, and a function that uploads what has changed.
 * @param {import("pixi.js").WebGLRenderer} renderer
 * @param {Terrain} land
 */
function show(renderer, land) {
  const { width, height } = land;
  const resource = new Uint8Array(width * height * 4);
  const source = new BufferImageSource({ resource, width, height, format: "rgba8unorm", scaleMode: "nearest" });
  const watcher = new Watcher();
  const { gl } = renderer;
  const upload = () =>
    watcher.draw(land, (area, rgba) => {
      gl.bindTexture(gl.TEXTURE_2D, renderer.texture.getGlSource(source).texture);
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, area.x, area.y, area.width, area.height, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
      renderer.texture.resetState();
    });
  return { sprite: new Sprite(new Texture({ source })), upload };
}

async function start() {
  const app = new Application();
  await Promise.all([init(wasm), app.init({ width: WIDTH, height: HEIGHT, background: "#8ebade", preference: "webgl" })]);
  const land = Terrain.generate(WIDTH, HEIGHT, "lakes", 7);
  const view = show(/** @type {import("pixi.js").WebGLRenderer} */ (app.renderer), land);

  const walker = new Walker({ buoyancy: 1.5, waterDrag: 0.1 });
  const lemmings = new Bodies();
  const walks = Float32Array.from({ length: LEMMINGS }, () => Math.random() - 0.5);
  const sprites = Array.from(walks, () => {
    lemmings.add(new Body(Math.random() * (WIDTH - 2), Math.random() * -2000, 2, 4));
    return app.stage.addChild(new Sprite({ texture: Texture.WHITE, width: 2, height: 4, tint: "#e2382c" }));
  });
  app.stage.addChild(view.sprite);

  const crater = Stamp.crater(22);
  app.canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => {
    const scale = WIDTH / app.canvas.clientWidth;
    land.stamp(crater, offsetX * scale, offsetY * scale);
  });

  let owed = 0;
  app.ticker.add(({ deltaMS }) => {
    for (owed += deltaMS; owed >= TICK_MS; owed -= TICK_MS) {
      land.flow();
      walker.stepAll(land, lemmings, walks);
      lemmings.walls().forEach((wall, index) => (walks[index] *= wall ? -1 : 1));
    }
    const positions = lemmings.positions();
    sprites.forEach((sprite, index) => sprite.position.set(positions[index * 2], positions[index * 2 + 1]));
    view.upload();
  });
  document.querySelector("#loading")?.replaceWith(app.canvas);
}

start();
