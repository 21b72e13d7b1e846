// Opening and saving files.

import { canvas, element, showProblem } from "./page.js";

/** @import { Host } from "./host.js" */

const MAX_MEGABYTES = 256;

/**
 * @param {Host} host
 * @param {File[]} files one or several that make one map, and any rules
 * @param {boolean | undefined} isStamp undefined if they were dropped
 */
async function open(host, files, isStamp) {
  if (files.length === 0) return;
  try {
    if (files.reduce((bytes, file) => bytes + file.size, 0) > MAX_MEGABYTES * 2 ** 20) {
      throw new Error(`${files[0].name}: too large for the page, whose limit is ${MAX_MEGABYTES} MB`);
    }
    const rules = files.filter((file) => /\.toml$/i.test(file.name));
    const rest = files.filter((file) => !rules.includes(file));
    if (rules.length > 1) throw new Error(`${rules[0].name} and ${rules[1].name}: a match has only one file of rules`);
    const contents = await Promise.all(rest.map(async (file) => new Uint8Array(await file.arrayBuffer())));
    if (rest.length > 0 && isStamp) host.readStamp(rest[0].name, contents[0]);
    else if (rest.length > 0) host.readMap(rest.map((file) => file.name), contents, isStamp === undefined);
    for (const file of rules) host.readRules(file.name, await file.text());
    showProblem(undefined);
  } catch (error) {
    showProblem(error);
  }
  canvas.focus();
}

/**
 * The dropped files, or those in a dropped folder.
 * @param {DataTransfer} transfer
 * @returns {Promise<File[]>}
 */
async function dropped(transfer) {
  const folder = transfer.items.length === 1 && transfer.items[0].webkitGetAsEntry();
  if (!folder || !folder.isDirectory) return [...transfer.files];
  const reader = /** @type {FileSystemDirectoryEntry} */ (folder).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) break;
    for (const entry of entries.filter((entry) => entry.isFile)) {
      files.push(await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject)));
    }
  }
  if (files.length === 0) throw new Error(`${folder.name}: not a map's folder: it holds no files`);
  return files;
}

/** @param {Host} host */
export function listenForFiles(host) {
  for (const kind of ["map", "stamp"]) {
    const picker = element(`${kind}-file`, HTMLInputElement);
    element(`open-${kind}`, HTMLElement).addEventListener("click", () => picker.click());
    picker.addEventListener("change", async () => {
      await open(host, [...(picker.files ?? [])], kind === "stamp");
      // So that the same file can be chosen again.
      picker.value = "";
    });
  }
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (!event.dataTransfer) return;
    dropped(event.dataTransfer).then((files) => open(host, files, undefined), showProblem);
  });
}

/**
 * @param {string} ending
 * @param {Uint8Array} bytes
 */
export function save(ending, bytes) {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  Object.assign(document.createElement("a"), { href, download: `wormcast.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
