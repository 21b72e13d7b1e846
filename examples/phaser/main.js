// A click blasts a themed map. A torch follows the pointer.
import * as Phaser from "phaser";
import { Ground } from "wormcast/phaser";

class Dig extends Phaser.Scene {
  preload() {
    this.load.image("island", "island.png");
  }

  create() {
    const ground = new Ground(this, 0, 0, "island", { theme: "meadow", light: true }).setScale(2);
    this.input.on("pointerdown", () => ground.blast(this.input.x, this.input.y, 24));
    this.input.on("pointermove", () => {
      const [x, y] = ground.toMap(this.input.x, this.input.y);
      ground.lamps = [{ x, y, radius: 120 }];
    });
  }
}

export const game = new Phaser.Game({ width: 1280, height: 720, backgroundColor: "#8ebade", pixelArt: true, scene: Dig });
