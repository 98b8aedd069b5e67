// Who is playing. It fires "player" when the name or the balance changes, and "door" when
// someone comes in or leaves.

// One host may serve several fairs, each under its own path.
const STORAGE_KEY = `kermesse:${new URL(".", location).pathname}`;

class Session extends EventTarget {
  token = withStorage((storage) => storage.getItem(STORAGE_KEY));
  player = null;
  hasPlayed = false;

  open({ token, player }) {
    this.token = token;
    withStorage((storage) => storage.setItem(STORAGE_KEY, token));
    this.update(player);
    this.dispatchEvent(new CustomEvent("door"));
  }

  close(reason) {
    withStorage((storage) => {
      // Another tab may have signed in since.
      if (storage.getItem(STORAGE_KEY) === this.token) storage.removeItem(STORAGE_KEY);
    });
    this.token = this.player = null;
    this.hasPlayed = true;
    this.dispatchEvent(new Event("player"));
    this.dispatchEvent(new CustomEvent("door", { detail: reason }));
  }

  update(changes) {
    if (!this.token) return;
    this.player = { ...this.player, ...changes };
    this.dispatchEvent(new Event("player"));
  }
}

/** Some browsers refuse storage. The session then lasts until the next reload. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export const session = new Session();
