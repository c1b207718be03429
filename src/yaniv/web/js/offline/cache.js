/** The files that this device keeps. Shared by the page, the worker and the service worker. */
/** @import { Piece } from "./release.js" */
import { python } from "./release.js";

/** This version's folder, and the site's. */
export const FOLDER = new URL("../../", import.meta.url).href;
export const ROOT = new URL("../../", FOLDER).href;

export const PIECES = [
  ...new Map(Object.values(python).flatMap((file) => file.map((it) => [it.path, it]))).values(),
];

const AT_ONCE = 3;
const SILENCE_MS = 30_000;

/** Named for the site, so that another on the same host has its own. */
export const openCache = () => caches.open(`yaniv ${ROOT}`);

/** @param {Cache} cache */
export async function missingPieces(cache) {
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  return PIECES.filter(({ path }) => !kept.has(ROOT + path));
}

/**
 * @param {Cache} cache
 * @param {Piece[]} pieces
 * @param {(bytes: number) => void} [onBytes]
 */
export function keepPieces(cache, pieces, onBytes = () => {}) {
  return inTurns(pieces, async ({ path, sha256 }) => {
    if (await cache.match(ROOT + path)) return; // another tab got it
    const content = await fetchChecked(path, sha256, { isPacked: true, onBytes });
    await cache.put(ROOT + path, new Response(content));
  });
}

/**
 * A few at a time. After a failure, those that have begun are seen through.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Promise<void>} work
 */
export async function inTurns(items, work) {
  const left = [...items];
  /** @type {unknown[]} */
  const failures = [];
  const carryOn = async () => {
    for (let item = left.shift(); item && failures.length === 0; item = left.shift()) {
      await work(item).catch((error) => failures.push(error));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, carryOn));
  if (failures.length > 0) throw failures[0];
}

/**
 * Throws unless the file is exactly the one that this version names.
 * @param {string} path
 * @param {string} sha256
 * @param {{ isPacked?: boolean, onBytes?: (bytes: number) => void }} [how]
 */
export async function fetchChecked(path, sha256, { isPacked = false, onBytes = () => {} } = {}) {
  // The HTTP cache may hold a half-uploaded file, or a hostel's login page.
  for (const cache of /** @type {const} */ (["default", "reload"])) {
    let received = 0;
    let content = await fetchWhole(ROOT + path, cache, (bytes) => {
      received += bytes;
      onBytes(bytes);
    });
    if (isPacked) content = await unpacked(content).catch(() => new Blob());
    if ((await hashOf(content)) === sha256) return content;
    onBytes(-received);
  }
  throw new Error(`${path} is missing or damaged`);
}

/**
 * Gives up on a connection that has gone silent, but never on one that is only slow.
 * @param {string} url
 * @param {RequestCache} cache
 * @param {(bytes: number) => void} onBytes
 */
async function fetchWhole(url, cache, onBytes) {
  const connection = new AbortController();
  const hangUpLater = () => setTimeout(() => connection.abort(), SILENCE_MS);
  let timer = hangUpLater();
  try {
    const reader = (await fetch(url, { cache, signal: connection.signal })).body?.getReader();
    const parts = [];
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      clearTimeout(timer);
      timer = hangUpLater();
      parts.push(part.value);
      onBytes(part.value.length);
    }
    return new Blob(parts);
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Blob} content */
async function unpacked(content) {
  const stream = content.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Blob([await new Response(stream).arrayBuffer()]);
}

/** @param {Blob} content */
async function hashOf(content) {
  const digest = await crypto.subtle.digest("SHA-256", await content.arrayBuffer());
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
