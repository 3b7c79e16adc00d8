// Stands in for the key-value service that the runners share. Each call is atomic, but two calls are not.
export class Store {
  #values = new Map()

  async get(key) {
    return this.#values.get(key)
  }

  async set(key, value) {
    this.#values.set(key, value)
  }

  // Sets the value only if it is still `expected`, and tells whether it did.
  async swap(key, expected, value) {
    if (this.#values.get(key) !== expected) return false
    this.#values.set(key, value)
    return true
  }
}
