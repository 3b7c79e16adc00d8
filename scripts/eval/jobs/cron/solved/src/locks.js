const LAPSE = 60 * 60_000

export class Locks {
  constructor(store) {
    this.store = store
  }

  // Gives the lock to release later, or nothing if another run holds it.
  async take(name, now) {
    const held = await this.store.get(`lock:${name}`)
    if (held && now - held.taken < LAPSE) return undefined
    const lock = { taken: now }
    return (await this.store.swap(`lock:${name}`, held, lock)) ? lock : undefined
  }

  async release(name, lock) {
    await this.store.swap(`lock:${name}`, lock, undefined)
  }
}
