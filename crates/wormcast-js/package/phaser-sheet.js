// A Phaser texture of which parts can be replaced.
import * as Phaser from "phaser";

/** @import { Rect } from "./types.d.ts" */

export class Sheet {
  /**
   * @param {Phaser.Scene} scene
   * @param {Rect} area the part of a larger picture that it holds
   */
  constructor(scene, area) {
    this.area = area;
    this.renderer = scene.sys.renderer;
    this.canvas = Object.assign(document.createElement("canvas"), { width: area.width, height: area.height });
    const key = `wormcast-${Phaser.Utils.String.UUID()}`;
    this.texture = /** @type {Phaser.Textures.Texture} */ (scene.textures.addImage(key, /** @type {any} */ (this.canvas)));
  }

  /**
   * Takes what it holds of a part of the larger picture.
   * @param {Rect} part
   * @param {Uint8Array | Uint8ClampedArray} rgba
   */
  put(part, rgba) {
    const { area, renderer } = this;
    const [left, top] = [Math.max(part.x, area.x), Math.max(part.y, area.y)];
    const width = Math.min(part.x + part.width, area.x + area.width) - left;
    const height = Math.min(part.y + part.height, area.y + area.height) - top;
    if (width <= 0 || height <= 0) return;
    const image = new ImageData(width, height);
    for (let row = 0; row < height; row++) {
      const start = ((top - part.y + row) * part.width + left - part.x) * 4;
      image.data.set(rgba.subarray(start, start + width * 4), row * width * 4);
    }
    const [x, y] = [left - area.x, top - area.y];
    if (!("gl" in renderer)) return this.canvas.getContext("2d")?.putImageData(image, x, y);

    // Phaser keeps its textures upside down, and remembers what is bound: so go through it.
    const { gl } = renderer;
    renderer.glTextureUnits.bind(/** @type {any} */ (this.texture.source[0].glTexture), 0);
    renderer.glWrapper.updateTexturing({ texturing: { flipY: true, premultiplyAlpha: true } });
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, area.height - y - height, gl.RGBA, gl.UNSIGNED_BYTE, image);
  }
}
