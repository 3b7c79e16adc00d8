// Work that waits for a free slot. See docs/queue.md.

// A binary heap: no item comes before its parent.
class Heap {
  items = []

  constructor(before) {
    this.before = before
  }

  add(item) {
    this.items.push(item)
    this.#rise(this.items.length - 1)
  }

  removeAt(index) {
    const item = this.items[index]
    const last = this.items.pop()
    if (index < this.items.length) {
      this.items[index] = last
      this.#sink(index)
    }
    return item
  }

  #swap(a, b) {
    const item = this.items[a]
    this.items[a] = this.items[b]
    this.items[b] = item
  }

  #rise(index) {
    const parent = (index - 1) >> 1
    if (index === 0 || !this.before(this.items[index], this.items[parent])) return
    this.#swap(index, parent)
    this.#rise(parent)
  }

  #sink(index) {
    let first = index
    for (const child of [2 * index + 1, 2 * index + 2]) {
      if (child < this.items.length && this.before(this.items[child], this.items[first])) first = child
    }
    if (first === index) return
    this.#swap(index, first)
    this.#sink(first)
  }
}

export class Queue {
  #waiting = new Heap((a, b) => a.priority < b.priority)
  #running = new Map()

  constructor({ slots = 1, limits = {}, log = () => {} } = {}) {
    this.slots = slots
    this.limits = limits
    this.log = log
  }

  push({ id, priority = 5, group = 'default' }) {
    if (this.#indexOf(id) >= 0 || this.#running.has(id)) throw new Error(`${id} is already in the queue`)
    this.#waiting.add({ id, priority, group })
    this.#note(`pushed ${id} priority=${priority} group=${group}`)
  }

  take() {
    if (this.#running.size >= this.slots) return null
    const [first] = this.#waiting.items
    if (!first || !this.#hasRoom(first.group)) return null
    const task = this.#waiting.removeAt(0)
    this.#running.set(task.id, task)
    this.#note(`started ${task.id}`)
    return task.id
  }

  finish(id) {
    if (!this.#running.delete(id)) throw new Error(`${id} is not running`)
    this.#note(`finished ${id}`)
  }

  cancel(id) {
    const index = this.#indexOf(id)
    if (index < 0) return false
    this.#waiting.removeAt(index)
    this.#note(`cancelled ${id}`)
    return true
  }

  promote(id, priority) {
    const index = this.#indexOf(id)
    if (index < 0) throw new Error(`${id} is not waiting`)
    this.#waiting.items[index].priority = priority
    this.#note(`promoted ${id} priority=${priority}`)
  }

  load() {
    return { waiting: this.#waiting.items.length, running: this.#running.size }
  }

  #indexOf(id) {
    return this.#waiting.items.findIndex((task) => task.id === id)
  }

  #hasRoom(group) {
    const used = [...this.#running.values()].filter((task) => task.group === group).length
    return used < (this.limits[group] ?? Infinity)
  }

  #note(text) {
    const { waiting, running } = this.load()
    this.log(`${text} (waiting ${waiting}, running ${running})`)
  }
}
