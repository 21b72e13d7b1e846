// Measures going back eight ticks and playing them again, in Chromium: `node tests/rollback-time.js`.
import { visit } from "./browser.js";

await visit("target", "web/#sandbox", {}, async (page) => {
  const rollbacks = await page.evaluate(async () => {
    // With the page's own version, this is the module that is already running.
    const { Trial } = await import(document.querySelector("script").src.replace("main.js", "host.js"));
    const trial = new Trial(1);
    // Five minutes of the match.
    return Array.from({ length: 2250 }, () => {
      const shots = trial.play();
      const began = performance.now();
      trial.replay();
      return { shots, time: performance.now() - began };
    });
  });
  const busiest = rollbacks.toSorted((a, b) => b.shots - a.shots).slice(0, rollbacks.length / 10);
  for (const [name, some] of Object.entries({ All: rollbacks, "The tenth with most shots": busiest })) {
    const times = some.map((rollback) => rollback.time).sort((a, b) => a - b);
    const [median, worst] = [0.5, 0.99].map((share) => times[Math.floor(times.length * share)].toFixed(1));
    console.log(`${name}: median ${median} ms, 99th percentile ${worst} ms`);
  }
});
