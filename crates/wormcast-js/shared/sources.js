// The ways in which web developers hold a picture.
import { Stamp, Terrain, loadPicture } from "./core.js";

/** @import { Contents, ErrorCode, LoadOptions, OpenOptions, Pixels, Source, WormcastError } from "./types.d.ts" */

/**
 * @param {ErrorCode} code
 * @param {string} message
 * @param {unknown} [cause]
 * @returns {WormcastError}
 */
function failure(code, message, cause) {
  return Object.assign(new Error(message, { cause }), { code });
}

/** @param {Source} source */
function nameOf(source) {
  if (source instanceof Blob) return "name" in source ? String(source.name) : "";
  const url = source instanceof Response ? source.url : source;
  if (typeof url !== "string" && !(url instanceof URL)) return "";
  return /^(data|blob):/.test(String(url)) ? "" : String(url).replace(/[?#].*/s, "").replace(/.*\//s, "");
}

/**
 * @param {ImageBitmapSource} image
 * @returns {Promise<Pixels>}
 */
async function draw(image) {
  if ("decode" in image) await /** @type {HTMLImageElement} */ (image).decode();
  // A colour profile would move the exact colours that masks and keys rely on.
  const bitmap = await createImageBitmap(image, { colorSpaceConversion: "none" });
  const { width, height } = bitmap;
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return context.getImageData(0, 0, width, height);
}

/**
 * @param {Source} source
 * @returns {Promise<Contents>}
 */
async function receive(source) {
  if (typeof source === "string" || source instanceof URL) return receive(await fetch(source));
  if (source instanceof Response && !source.ok) throw new Error(`the server answered ${source.status}`);
  if ("arrayBuffer" in source) return source.arrayBuffer();
  if ("byteLength" in source || "data" in source) return /** @type {Contents} */ (source);
  return draw(/** @type {ImageBitmapSource} */ (source));
}

/** @param {Source} source */
async function contentsOf(source) {
  if (typeof source !== "string" && Object(source) !== source) throw failure("invalid", `${source} is no picture or file`);
  try {
    return await receive(source);
  } catch (cause) {
    throw failure("io", `cannot read ${nameOf(source) || "the picture"}: ${/** @type {Error} */ (cause).message}`, cause);
  }
}

/**
 * What the library has no decoder for, the browser may.
 * @template T
 * @param {Source} source
 * @param {(contents: Contents) => T} load
 */
async function open(source, load) {
  const contents = await contentsOf(source);
  try {
    return load(contents);
  } catch (error) {
    if (/** @type {WormcastError} */ (error).code !== "unsupported") throw error;
    const file = new Blob([/** @type {ArrayBuffer} */ (contents)]);
    return load(await draw(file).catch(() => Promise.reject(error)));
  }
}

/**
 * @param {OpenOptions} [options]
 * @returns {Promise<LoadOptions>}
 */
async function withMask(options) {
  return { ...options, mask: options?.mask ? await openPicture(options.mask) : undefined };
}

/** @type {typeof import("./types.d.ts").openPicture} */
export function openPicture(source) {
  return open(source, loadPicture);
}

/** @type {typeof Stamp.open} */
export function openStamp(source) {
  return open(source, Stamp.load);
}

/** @type {typeof Terrain.open} */
export async function openTerrain(source, options) {
  const loading = { name: nameOf(source), ...(await withMask(options)) };
  return open(source, (contents) => Terrain.load(contents, loading));
}

/** @type {typeof Terrain.openFiles} */
export async function openFiles(files, options) {
  const entries = await Promise.all([...files].map(async (file) => [nameOf(file), await contentsOf(file)]));
  const named = Object.fromEntries(entries);
  if (Object.keys(named).length < entries.length) throw failure("invalid", "each file needs a name of its own");
  return Terrain.loadFiles(named, await withMask(options));
}
