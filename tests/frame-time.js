// Measures a frame's work while digging, in Chromium: `node tests/frame-time.js`.
import { mkdirSync } from "node:fs";
import { frames, visit, wormcast } from "./browser.js";

const [fresh, battered] = ["fresh", "battered"].map((name) => `target/frame-time/${name}.wcmap`);
mkdirSync("target/frame-time", { recursive: true });
wormcast("generate", "-o", fresh, "--size", "4096x2048");
// Steps of irrational length spread the craters evenly.
const craters = Array.from({ length: 10_000 }, (_, i) => [(i * 0.7548777) % 1 * 4096, (i * 0.5698403) % 1 * 2048, 4 + (i % 11)]);
wormcast("blast", fresh, "-o", battered, ...craters.flatMap((crater) => ["--circle", crater.map(Math.floor).join()]));

// Stripes of sand and water, 432,000 pixels in all and 108,000 in sight, that fall while it is measured.
const flowing = "target/frame-time/flowing.wcmap";
const stripes = Array.from({ length: 180 }, (_, i) => [i % 2 ? "--sand" : "--water", `0,${i * 8},600,4`]);
wormcast("generate", "-o", flowing, "--size", "640x2400", "--style", "islands");
wormcast("blast", flowing, "-o", flowing, "--rect", "0,0,640,2400");
wormcast("settle", flowing, "-o", flowing, "--ticks", "0", ...stripes.flat());

for (const map of [fresh, battered, flowing]) {
  await visit("target", "web/#sandbox", {}, async (page) => {
    await page.setInputFiles("#map-file", map);
    await frames(page, 330);
    await page.mouse.move(100, 400);
    await page.mouse.down();
    const times = await page.evaluate(async () => {
      const [schedule, times] = [requestAnimationFrame, []];
      await new Promise((done) => {
        window.requestAnimationFrame = (frame) =>
          schedule((now) => {
            const [began, n] = [performance.now(), times.length];
            const at = { clientX: 640 + 560 * Math.sin(n / 70), clientY: 400 + 290 * Math.sin(n / 23) };
            document.querySelector("canvas").dispatchEvent(new PointerEvent("pointermove", at));
            frame(now);
            if (times.push(performance.now() - began) === 600) done();
          });
      });
      return times.sort((a, b) => a - b);
    });
    const mean = times.reduce((a, b) => a + b) / times.length;
    console.log(`${map}: median ${times[300].toFixed(1)} ms, mean ${mean.toFixed(2)} ms, 99th percentile ${times[594].toFixed(1)} ms`);
  });
}
