// A socket that notices silence. A stalled network closes nothing, so the page keeps asking.

import { inLanguage } from "./words.js";

const PING_MS = 2000;
const ANSWER_MS = 3000;
const OPEN_MS = 6000;
const RETRY_MS = 700;

/** The id of the table in the page's address. The home page has none. */
export const table = location.pathname.split("/")[2];

/** @param {string} id A table's id. */
export const tokenKey = (id) => `uno-rules:${id}`;

/** What proves to the server whose browser this is. */
export const credentials = () => JSON.stringify({ token: localStorage.getItem(tokenKey(table)) });

/**
 * @param {(message: Message) => void} onMessage
 * @param {() => void} onLost
 * @returns {Send}
 */
export function connect(onMessage, onLost) {
  /** @type {WebSocket} */
  let socket;
  /** @type {number | undefined} */
  let overdue;

  function open() {
    socket = new WebSocket(location.origin.replace("http", "ws") + inLanguage(`/api/tables/${table}/socket`));
    overdue = setTimeout(reopen, OPEN_MS);
    socket.onopen = () => socket.send(credentials());
    socket.onclose = reopen;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      stopWaiting();
      if (message.type === "gone") abandon();
      onMessage(message);
    };
  }

  /** @type {Send} */
  function send(message) {
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(message));
    overdue ??= setTimeout(reopen, ANSWER_MS);
  }

  function stopWaiting() {
    clearTimeout(overdue);
    overdue = undefined;
  }

  function abandon() {
    stopWaiting();
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }

  function reopen() {
    abandon();
    onLost();
    setTimeout(open, RETRY_MS);
  }

  open();
  setInterval(() => send({ type: "ping" }), PING_MS);
  return send;
}
