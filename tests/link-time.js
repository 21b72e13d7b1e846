// Measures from opening a link to steering a worm, with nothing cached: `node tests/link-time.js`.
import { browse, press, titled } from "./browser.js";
import { chooseToMake, serving } from "./rooms.js";

await serving((origin) =>
  browse(origin, async (open) => {
    const host = await open(origin);
    await chooseToMake(host);
    await titled(host, /^Your name/);
    await press(host, "Enter");
    await titled(host, /^Room/);
    await press(host, "Enter");
    await titled(host, /^Duel/);
    for (let guests = 0; guests < 5; guests++) {
      const began = performance.now();
      const guest = await open(host.url());
      await titled(guest, /^Your name/);
      await press(guest, "A Enter");
      // A guest's first epoch is one in which it has a worm.
      await titled(guest, /^Duel/);
      console.log(`${((performance.now() - began) / 1000).toFixed(1)} s`);
      await guest.close();
    }
  }),
);
