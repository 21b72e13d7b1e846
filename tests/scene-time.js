// Measures the ticks of the shared scenes in Chromium: `node tests/scene-time.js`.
import { visit } from "./browser.js";

const RUNS = 3;

await visit("target", "web/#sandbox", {}, async (page) => {
  for (let index = 0; ; index++) {
    const runs = [];
    for (let run = 0; run < RUNS; run++) {
      runs.push(
        await page.evaluate(async (index) => {
          // With the page's own version, this is the module that is already running.
          const { SceneTrial } = await import(document.querySelector("script").src.replace("main.js", "host.js"));
          const trial = SceneTrial.start(index);
          if (!trial) return null;
          const [name, times] = [trial.name(), []];
          for (let goesOn = true; goesOn; ) {
            const began = performance.now();
            goesOn = trial.step();
            times.push(performance.now() - began);
          }
          trial.free();
          return { name, times };
        }, index),
      );
    }
    if (!runs[0]) break;
    const times = runs[0].times.map((_, tick) => Math.min(...runs.map((run) => run.times[tick]))).sort((a, b) => a - b);
    console.log(`${runs[0].name}: median ${times[times.length >> 1].toFixed(1)} ms, worst ${times.at(-1).toFixed(1)} ms`);
  }
});
