export class Locks {
  constructor(store) {
    this.store = store
  }

  async take(name) {
    if (await this.store.get(`lock:${name}`)) return false
    await this.store.set(`lock:${name}`, true)
    return true
  }

  async release(name) {
    await this.store.set(`lock:${name}`, undefined)
  }
}
