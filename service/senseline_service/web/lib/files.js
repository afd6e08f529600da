// Files to and from the user's disk.

import { send } from "./api.js";
import { allSaved } from "./outbox.js";

/** @type {(address: string, name: string) => void} */
export function saveAs(address, name) {
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
}

/** @type {(blob: Blob, name: string) => void} */
export function saveBlob(blob, name) {
  const address = URL.createObjectURL(blob);
  saveAs(address, name);
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** A plain link could not carry the key, wait for the latest labels, or show an error. */
export async function download(address, fallbackName = "senseline", body = undefined) {
  await allSaved();
  const response = await send(body ? "POST" : "GET", address, { body });
  const given = response.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1];
  saveBlob(await response.blob(), given ?? fallbackName);
}

/** @param {any} entry a FileSystemEntry @returns {Promise<File[]>} named by their paths */
async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return files;
    for (const child of some) files.push(...(await filesUnder(child)));
  }
}

/** Every file that was dropped, with those inside folders. @param {DataTransfer} transfer */
export async function droppedFiles(transfer) {
  const [loose, entries] = [[...transfer.files], [...transfer.items].map((item) => item.webkitGetAsEntry())];
  if (!entries.some((entry) => entry?.isDirectory)) return loose;
  return (await Promise.all(entries.filter(Boolean).map(filesUnder))).flat();
}

/** It empties the input, or a corrected file of the same name would not count as a change. */
export function chosenFiles(/** @type {HTMLInputElement} */ input) {
  const files = [...(input.files ?? [])].map(
    (file) => new File([file], file.webkitRelativePath || file.name),
  );
  input.value = "";
  return files;
}
