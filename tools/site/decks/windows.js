// The projector's window and the speaker's show the same deck, and tell each other of every change.
// Pages on a disk cannot share storage or channels, so they post messages.
const DECK = location.pathname.split("/").at(-1);
const followed = new URLSearchParams(location.search).get("speaker");

export const isSpeaker = followed !== null;

// `actions` say how to copy each kind of change.
export function linkWindows(actions) {
  const visit = String(Math.random());
  const changes = new Map();
  let other, isCopying;
  const post = (message) =>
    other?.postMessage(message, window.origin === "null" || location.protocol === "file:" ? "*" : window.origin);

  function copy([[kind, ...place], value]) {
    changes.set(`${[kind, ...place]}`, [[kind, ...place], value]);
    isCopying = true;
    actions[kind](...place, value);
    isCopying = false;
  }

  // The speaker's window keeps calling, since the projector may have been reloaded, or gone to another deck.
  function hearAsProjector({ source, data }) {
    if (source.opener !== window) return;
    other = source;
    if (data.follows !== visit) post({ goTo: DECK, visit });
    else if (data.isNew) post({ changes: [...changes.values()] });
    else data.changes?.forEach(copy);
  }
  function hearAsSpeaker({ source, data }) {
    if (source !== opener) return;
    if (data.goTo) location.replace(`./${data.goTo.split("/").at(-1)}?speaker=${encodeURIComponent(data.visit)}`);
    else data.changes?.forEach(copy);
  }

  return {
    tell(what, value) {
      if (isCopying) return;
      changes.set(`${what}`, [what, value]);
      post({ follows: followed, changes: [[what, value]] });
    },
    openSpeaker() {
      if (isSpeaker) return;
      if (other && !other.closed) other.focus();
      else other = open(`${DECK}?speaker=${visit}`, "rocviz-speaker", "width=1200,height=700");
    },
    start(slide) {
      changes.set("slide", [["slide"], slide]);
      const hear = isSpeaker ? hearAsSpeaker : hearAsProjector;
      addEventListener(
        "message",
        (event) => event.origin === window.origin && event.source && event.data && hear(event),
      );
      if (!isSpeaker) return;
      other = opener;
      post({ follows: followed, isNew: true });
      setInterval(() => post({ follows: followed }), 500);
    },
  };
}
