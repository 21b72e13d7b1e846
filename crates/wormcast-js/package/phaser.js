// The entry for Phaser 4. `phaser-entry.d.ts` documents it.
import * as Phaser from "phaser";
import { Breaker, LightMap, Stamp, Terrain, Watcher } from "./index.js";
import { Sheet } from "./phaser-sheet.js";

/** @import { Body, Lamp } from "./types.d.ts" */
/** @import { GroundOptions } from "./phaser-entry.d.ts" */

const TICK_MS = 1000 / 60;
/** After a stall, it drops the rest. */
const MOST_TICKS_IN_A_FRAME = 4;
/** With its margins it fits every GPU, and is no power of two, for which Phaser would wrap it. */
const SHEET_SIDE = 2000;

/**
 * @param {Phaser.Scene} scene
 * @param {string} key
 */
function pixelsOf(scene, key) {
  if (!scene.textures.exists(key)) throw new Error(`no texture is loaded as "${key}"`);
  const image = /** @type {HTMLImageElement} */ (scene.textures.get(key).getSourceImage());
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(image.width, image.height).getContext("2d"));
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height);
}

export class Ground extends Phaser.GameObjects.Container {
  /** @type {Lamp[]} */
  lamps = [];
  /** @type {Body[]} */
  bodies = [];
  breaker = new Breaker();

  #watcher = new Watcher();
  /** @type {{ sheet: Sheet, image: Phaser.GameObjects.Image }[]} */
  #sheets = [];
  /** @type {{ sheet: Sheet, image: Phaser.GameObjects.Image, of: LightMap } | undefined} */
  #shade;
  #size = [0, 0];
  #debris;
  #owedMs = 0;

  /**
   * @param {Phaser.Scene} scene
   * @param {number} x
   * @param {number} y
   * @param {import("./types.d.ts").Terrain | string} map
   * @param {GroundOptions} [options]
   */
  constructor(scene, x, y, map, { theme, light = false, simulate = true, ...loading } = {}) {
    const terrain = typeof map === "string" ? Terrain.load(pixelsOf(scene, map), loading) : map;
    if (!(terrain instanceof Terrain)) throw new TypeError("a map is a Terrain, or the key of a texture");
    const [unused] = terrain === map ? Object.keys(loading) : [];
    if (unused) throw new TypeError(`\`${unused}\` is not an option for a Terrain`);
    if (theme !== undefined) terrain.setTheme(theme);

    super(scene, x, y);
    this.terrain = terrain;
    this.simulate = simulate;
    this.light = light ? new LightMap() : undefined;
    this.breaker.restart(terrain);
    this.#debris = new Phaser.GameObjects.Graphics(scene);
    this.add(this.#debris);
    scene.add.existing(this);

    /** @type {[Phaser.Events.EventEmitter, string, Function][]} */
    const listeners = [
      [scene.events, Phaser.Scenes.Events.UPDATE, this.#advance],
      [scene.events, Phaser.Scenes.Events.PRE_RENDER, this.#draw],
      [scene.sys.renderer, Phaser.Renderer.Events.RESTORE_WEBGL, this.#forget],
    ];
    for (const [emitter, event, listener] of listeners) emitter.on(event, listener, this);
    this.once(Phaser.GameObjects.Events.DESTROY, () => {
      for (const [emitter, event, listener] of listeners) emitter.off(event, listener, this);
      this.#forget();
    });
  }

  tick() {
    this.terrain.flow(this.bodies.map((body) => body.area));
    const events = this.breaker.step(this.terrain, this.bodies);
    this.emit("tick", events);
    return events;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {[number, number]}
   */
  toMap(x, y) {
    const point = this.getWorldTransformMatrix().applyInverse(x, y);
    return [Math.floor(point.x), Math.floor(point.y)];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number | import("./types.d.ts").Stamp} crater
   */
  blast(x, y, crater) {
    const stamp = typeof crater === "number" ? Stamp.crater(crater) : crater;
    try {
      return this.breaker.blast(this.terrain, stamp, ...this.toMap(x, y));
    } finally {
      if (stamp !== crater) stamp.free();
    }
  }

  /**
   * @param {number} _time
   * @param {number} deltaMs
   */
  #advance(_time, deltaMs) {
    if (!this.simulate || !this.active) return;
    this.#owedMs = Math.min(this.#owedMs + deltaMs, MOST_TICKS_IN_A_FRAME * TICK_MS);
    for (; this.#owedMs >= TICK_MS; this.#owedMs -= TICK_MS) this.tick();
  }

  #draw() {
    const { width, height } = this.terrain;
    if (width !== this.#size[0] || height !== this.#size[1]) this.#forget();
    if (this.#sheets.length === 0) this.#makeSheets(width, height);
    this.#watcher.draw(this.terrain, (area, rgba) => this.#sheets.forEach(({ sheet }) => sheet.put(area, rgba)));

    this.#debris.clear();
    for (const { pixel, colour: [red, green, blue, alpha] } of this.breaker.debris()) {
      this.#debris.fillStyle((red << 16) | (green << 8) | blue, alpha / 255).fillRect(pixel[0], pixel[1], 1, 1);
    }
    this.#drawLight();
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #makeSheets(width, height) {
    this.#size = [width, height];
    for (let y = 0; y < height; y += SHEET_SIDE) {
      for (let x = 0; x < width; x += SHEET_SIDE) {
        const [across, down] = [Math.min(SHEET_SIDE, width - x), Math.min(SHEET_SIDE, height - y)];
        // A margin of the neighbours' pixels keeps seams from showing when it is smoothed.
        const [left, top] = [Math.min(x, 1), Math.min(y, 1)];
        const [right, bottom] = [Math.min(x + across + 1, width), Math.min(y + down + 1, height)];
        const sheet = new Sheet(this.scene, { x: x - left, y: y - top, width: right - x + left, height: bottom - y + top });
        sheet.texture.add("own", 0, left, top, across, down);
        const image = new Phaser.GameObjects.Image(this.scene, x, y, sheet.texture, "own").setOrigin(0);
        this.addAt(image, 0);
        this.#sheets.push({ sheet, image });
      }
    }
  }

  #drawLight() {
    const { light } = this;
    if (this.#shade?.of !== light) this.#forgetLight();
    if (!light) return;
    const hasChanged = light.update(this.terrain, this.lamps).length > 0 || !this.#shade;
    if (!this.#shade) {
      const sheet = new Sheet(this.scene, { x: 0, y: 0, width: light.width, height: light.height });
      sheet.texture.setFilter(Phaser.Textures.FilterMode.LINEAR);
      const image = new Phaser.GameObjects.Image(this.scene, 0, 0, sheet.texture).setOrigin(0);
      this.add(image.setScale(light.cellSize).setBlendMode(Phaser.BlendModes.MULTIPLY));
      this.#shade = { sheet, image, of: light };
    }
    if (hasChanged) this.#shade.sheet.put(this.#shade.sheet.area, light.rgba());
    this.bringToTop(this.#shade.image);
  }

  #forgetLight() {
    if (this.#shade) discard(this.#shade);
    this.#shade = undefined;
  }

  /** Drops its textures. The next frame makes them again. */
  #forget() {
    this.#sheets.splice(0).forEach(discard);
    this.#forgetLight();
    this.#watcher.free();
    this.#watcher = new Watcher();
  }
}

/** @param {{ sheet: Sheet, image: Phaser.GameObjects.Image }} shown */
function discard({ sheet, image }) {
  image.destroy();
  sheet.texture.manager?.remove(sheet.texture);
}
