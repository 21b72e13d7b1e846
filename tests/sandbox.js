// The sandbox's page, and maps to try in it.
import { frames, visit, wormcast } from "./browser.js";

export const [BROWN, WHITE] = [[150, 90, 40, 255], [255, 255, 255, 255]];
export const sandbox = (options, use) => visit("target", "web/#sandbox", options, use);

/** Opens a picture of 600×300 that is white above and brown below. */
export async function openField(page) {
  const url = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 600, height: 300 });
    const pen = canvas.getContext("2d");
    for (const [colour, top] of [["white", 0], ["rgb(150 90 40)", 100]]) {
      pen.fillStyle = colour;
      pen.fillRect(0, top, 600, 300);
    }
    return canvas.toDataURL();
  });
  await openFile(page, "#map-file", "my field.png", Buffer.from(url.split(",")[1], "base64"));
}

export async function openFile(page, input, name, buffer) {
  await page.setInputFiles(input, { name, buffer, mimeType: "application/octet-stream" });
  await page.waitForFunction((input) => document.querySelector(input).value === "", input);
  await frames(page, 3);
}

export async function downloaded(page, key) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press(key)]);
  return JSON.parse(wormcast("info", await download.path(), "--json"));
}
