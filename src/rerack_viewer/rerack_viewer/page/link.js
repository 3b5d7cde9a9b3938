// The connection to the server. It asks for one frame at a time, and reconnects by itself.

const RETRY_MS = 500;
const HIDDEN_MS = 1000;
const SILENCE_MS = 8000;

export class Link {
  // `wish` gives what to ask for next. `onOpen` and `onClose` bracket each connection.
  constructor({ wish, onFrame, onOpen, onClose }) {
    Object.assign(this, { wish, onFrame, onOpen, onClose });
    document.addEventListener("visibilitychange", () => this.ask());
    this.connect();
  }

  connect() {
    const socket = new WebSocket(`ws://${location.host}/frames${location.search}`);
    let watchdog;
    const giveUp = () => {
      clearTimeout(watchdog);
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
      this.onClose();
      setTimeout(() => this.connect(), RETRY_MS);
    };
    const heard = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(giveUp, SILENCE_MS);
    };
    heard();
    socket.onclose = giveUp;
    socket.onopen = () => {
      this.onOpen();
      this.ask();
    };
    socket.onmessage = (message) => {
      heard();
      try {
        this.onFrame(JSON.parse(message.data));
      } finally {
        // A tab that nobody sees is kept up to date at little cost.
        if (document.hidden) setTimeout(() => this.ask(), HIDDEN_MS);
        else this.ask();
      }
    };
    this.socket = socket;
  }

  ask() {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(this.wish()));
  }
}

// Gives the reason for a refusal, or nothing.
export async function giveOrder(order) {
  try {
    const options = { method: "POST", signal: AbortSignal.timeout(SILENCE_MS) };
    return await (await fetch(`${order}${location.search}`, options)).text();
  } catch {
    return "the viewer's server did not answer";
  }
}
