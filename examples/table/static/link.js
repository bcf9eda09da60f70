// A WebSocket that comes back by itself.

export const GONE = 4404;
const REPLACED = 4409;
const PING_MS = 15000;
const WAKE_MS = 3000;

/** Connect a seat. `onEnd` is called, with the close code, if there is no coming back. */
export function connect({ code, token }, { onMessage, onDrop, onEnd }) {
  let socket, retry, heard, pulse;
  let failures = 0;

  function open() {
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws`);
    expect(PING_MS);
    socket.onopen = () => socket.send(JSON.stringify({ code, token }));
    socket.onmessage = ({ data }) => {
      [heard, failures] = [true, 0];
      onMessage(JSON.parse(data));
    };
    socket.onclose = (event) => {
      if (event.code !== GONE && event.code !== REPLACED) return reopen();
      stop();
      onEnd(event.code);
    };
  }

  function abandon() {
    clearTimeout(retry);
    clearTimeout(pulse);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function reopen() {
    abandon();
    onDrop();
    retry = setTimeout(open, Math.min(4000, 250 * 2 ** failures++));
  }

  function send(message) {
    const isOpen = socket.readyState === WebSocket.OPEN;
    if (isOpen) socket.send(JSON.stringify(message));
    return isOpen;
  }

  // A phone that changes networks is never told that its socket is dead.
  function expect(ms) {
    heard = false;
    clearTimeout(pulse);
    pulse = setTimeout(() => (heard ? ping(PING_MS) : reopen()), ms);
  }

  function ping(ms) {
    if (send({ type: "ping" })) expect(ms);
    else reopen();
  }

  // Nor is one that has slept, and whoever picks it up wants to play at once.
  function wake() {
    if (!document.hidden && socket.readyState === WebSocket.OPEN) ping(WAKE_MS);
  }

  function stop() {
    document.removeEventListener("visibilitychange", wake);
    removeEventListener("online", wake);
    abandon();
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  open();
  return { send, stop };
}
