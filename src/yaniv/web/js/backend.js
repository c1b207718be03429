/** Who runs the tables: a server, unless the offline app has put the device in its place. */

/**
 * @typedef {object} Socket What the client uses of a WebSocket.
 * @property {(text: string) => void} send
 * @property {() => void} close
 * @property {((event: any) => void) | null} onopen
 * @property {((event: MessageEvent) => void) | null} onmessage
 * @property {((event: any) => void) | null} onclose
 */

/** @type {{ device?: typeof import("./offline/device.js").device }} */
export const backend = {};
