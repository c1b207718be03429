/** The page's end of the worker. Python starts when it is first needed, and again if it stops. */
import { keeping, keepPython } from "./keeping.js";

/** @typedef {(kind: "head" | "part" | "end", text: string) => void} Listener */

export const python = Object.assign(new EventTarget(), {
  /** How many requests and sockets are waiting for it. */
  waiting: 0,
  hasFailed: false,
});

/** @type {Promise<Worker> | undefined} */
let starting;
let isRunning = false;
/** @type {Map<number, Listener>} */
const listeners = new Map();
let lastNumber = 0;

/** Rejects with the code of an error. */
export function startPython() {
  starting ??= start().catch((error) => {
    starting = undefined;
    throw error;
  });
  return starting;
}

/** @returns {Promise<Worker>} */
async function start() {
  python.hasFailed = false;
  if (!(await keepPython())) throw new Error(`device_${keeping.stage}`);
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    const stop = () => {
      worker.terminate();
      [starting, isRunning, python.hasFailed] = [undefined, false, true];
      for (const listener of listeners.values()) listener("end", "");
      listeners.clear();
      reject(new Error("device_failed"));
      python.dispatchEvent(new Event("change"));
    };
    worker.onerror = stop;
    worker.onmessage = ({ data: [number, kind, text] }) => {
      if (kind === "failed") return stop();
      if (kind === "started") {
        isRunning = true;
        return resolve(worker);
      }
      listeners.get(number)?.(kind, text);
      if (kind === "end") listeners.delete(number);
    };
  });
}

/** Says that someone is waiting, until the function that it returns is called. */
export function noteWaiting() {
  let isNoted = !isRunning;
  const count = (/** @type {number} */ step) => {
    python.waiting += step;
    python.dispatchEvent(new Event("change"));
  };
  if (isNoted) count(1);
  return () => {
    if (isNoted) count(-1);
    isNoted = false;
  };
}

/**
 * A line to the worker for one request or socket.
 * @param {Worker} worker
 * @param {Listener} listener
 */
export function openChannel(worker, listener) {
  const number = ++lastNumber;
  listeners.set(number, listener);
  return {
    /** @type {(action: "fetch" | "connect" | "send", ...rest: unknown[]) => void} */
    post: (action, ...rest) => worker.postMessage([action, number, ...rest]),
    close: () => listeners.delete(number) && worker.postMessage(["close", number]),
  };
}
