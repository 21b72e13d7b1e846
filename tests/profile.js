// A browser whose storage is on disk, where it can be damaged between visits.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { chromium, firefox } from "playwright-core";

const which = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

function launch(folder) {
  const viewport = { width: 1280, height: 752 };
  if (process.env.BROWSER === "firefox") {
    return firefox.launchPersistentContext(folder, { viewport, channel: "moz-firefox", executablePath: which("firefox-esr") });
  }
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
  return chromium.launchPersistentContext(folder, { viewport, args, executablePath: process.env.CHROMIUM ?? which("chromium") });
}

export class Profile {
  #folder = mkdtempSync(`${tmpdir()}/wormcast-`);

  /** Starts the browser, runs `use` on a page, and stops it. */
  async visit(url, use) {
    const context = await launch(this.#folder);
    try {
      const page = await context.newPage();
      await page.goto(url);
      await use(page);
    } finally {
      await context.close();
    }
  }

  /** Deletes the files in which IndexedDB has put its large records, and returns how many there were. */
  loseLargeRecords() {
    const files = readdirSync(this.#folder, { recursive: true, withFileTypes: true });
    const lost = files.filter((file) => file.isFile() && /indexeddb\.blob|idb.*\.files/.test(file.parentPath));
    for (const file of lost) rmSync(`${file.parentPath}/${file.name}`);
    return lost.length;
  }

  remove() {
    rmSync(this.#folder, { recursive: true });
  }
}
