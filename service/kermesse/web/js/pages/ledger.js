// The part of the player's ledger that has been read, newest first. It grows at both ends.

// A robot's ledger can hold millions of entries, so it is read a thousand at a time.
const REQUESTS_AT_A_TIME = 10;

export class Ledger {
  entries = [];
  #cursor = null;
  #get;

  constructor(get) {
    this.#get = get;
  }

  get isWhole() {
    return !this.#cursor;
  }

  /** Reads what is newer than its first entry. True if there was any. */
  async readNewer(options) {
    const [known] = this.entries;
    const newest = known && (await this.#get("me/ledger", { limit: 1 }, options)).items[0];
    if (known && newest.id === known.id) return false;
    const { entries, cursor } = await this.#read(null, known?.id, options);
    // Another read has finished meanwhile.
    if (this.entries[0] !== known) return false;
    const junction = entries.findIndex(({ id }) => id === known?.id);
    if (junction < 0) [this.entries, this.#cursor] = [entries, cursor];
    else this.entries = entries.slice(0, junction).concat(this.entries);
    return true;
  }

  async readOlder() {
    const from = this.#cursor;
    const { entries, cursor } = await this.#read(from);
    if (this.#cursor === from)
      [this.entries, this.#cursor] = [this.entries.concat(entries), cursor];
  }

  async #read(cursor, lastId, options) {
    const entries = [];
    for (let requests = 0; requests < REQUESTS_AT_A_TIME; requests++) {
      const { items, next } = await this.#get("me/ledger", { limit: 100, cursor }, options);
      entries.push(...items);
      cursor = next;
      if (!cursor || items.some(({ id }) => id === lastId)) break;
    }
    return { entries, cursor };
  }
}
