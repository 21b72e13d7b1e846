// The connection to a room.

/** @type {WebSocket | undefined} */
let socket;

/**
 * Closes the socket that there is, and opens another if there is an address.
 * @param {string | undefined} address
 * @param {(isOpen: boolean, message?: Uint8Array) => void} hear
 */
export function connect(address, hear) {
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  socket = undefined;
  if (address === undefined) return;
  try {
    socket = new WebSocket(address);
  } catch {
    // As for an insecure server from a secure page.
    return queueMicrotask(() => hear(false));
  }
  socket.binaryType = "arraybuffer";
  socket.onopen = () => hear(true);
  socket.onmessage = (event) => hear(true, new Uint8Array(event.data));
  socket.onclose = () => hear(false);
}

/** @param {Uint8Array} bytes */
export function send(bytes) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(bytes);
}
