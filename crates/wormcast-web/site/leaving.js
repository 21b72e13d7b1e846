// What happens as the page is hidden, reloaded or closed.

import { stashUnwritten } from "./unwritten.js";

/** @import { Host } from "./host.js" */

/** @param {Host} host */
export function listenForLeaving(host) {
  /** Pauses, keeps the last work, and says whether all of that is safe. */
  const putAway = () => {
    host.blur();
    return stashUnwritten();
  };
  // A phone may end a hidden page with no further event.
  document.addEventListener("visibilitychange", putAway);
  addEventListener("pagehide", putAway);
  addEventListener("beforeunload", (event) => {
    const hasSomethingToLose = host.hasSomethingToLose;
    if (!putAway() || hasSomethingToLose) event.preventDefault();
  });
}
