// The sandbox's page, and maps to try in it.
import { frames, visit, wormcast } from "./browser.js";

export const [BROWN, WHITE] = [[150, 90, 40, 255], [255, 255, 255, 255]];
export const sandbox = (options, use) => visit("target", "web/#sandbox", options, use);

/** Opens a picture that is white above and brown below. Noise in the brown makes its file large. */
export async function openField(page, { width = 600, height = 300, isNoisy = false } = {}) {
  const url = await page.evaluate(([width, height, isNoisy]) => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const pen = canvas.getContext("2d");
    const horizon = Math.round(height / 3);
    for (const [colour, top] of [["white", 0], ["rgb(150 90 40)", horizon]]) {
      pen.fillStyle = colour;
      pen.fillRect(0, top, width, height);
    }
    if (isNoisy) {
      const ground = pen.getImageData(0, horizon, width, height - horizon);
      ground.data.forEach((value, index) => (ground.data[index] = value + Math.random() * 40));
      pen.putImageData(ground, 0, horizon);
    }
    return canvas.toDataURL();
  }, [width, height, isNoisy]);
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
