const THRESHOLD = 3
const REPEAT = 4 * 60 * 60_000

const isQuiet = (time) => time.getUTCHours() >= 22 && time.getUTCHours() < 6

// Decides when to page. See docs/operations.md.
export class Alerts {
  #jobs = new Map()

  constructor({ critical = [] } = {}) {
    this.critical = critical
  }

  record(job, ok, time) {
    const state = this.#jobs.get(job) ?? { failures: 0, paged: null }
    this.#jobs.set(job, state)
    if (ok) {
      const wasDown = state.failures >= THRESHOLD
      state.failures = 0
      return wasDown ? 'resolve' : null
    }
    if (++state.failures < THRESHOLD) return null
    if (state.paged && time - state.paged < REPEAT) return null
    state.paged = time
    return isQuiet(time) && !this.critical.includes(job) ? null : 'page'
  }
}
