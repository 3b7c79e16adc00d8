import { Locks } from './locks.js'
import { parse } from './parse.js'
import { retry } from './retry.js'
import { matches } from './schedule.js'
import { Store } from './store.js'

const ATTEMPTS = 3

export class Runner {
  #jobs = []

  constructor({ store = new Store(), log = () => {} } = {}) {
    this.locks = new Locks(store)
    this.log = log
  }

  add(name, expression, action) {
    parse(expression)
    this.#jobs.push({ name, expression, action, failures: 0, lastSuccess: null })
  }

  status() {
    return this.#jobs.map(({ name, failures, lastSuccess }) => ({ name, failures, lastSuccess }))
  }

  // Runs all that is due, and resolves when those runs have ended. It never rejects.
  async tick(now) {
    const due = this.#jobs.filter((job) => matches(job.expression, now))
    await Promise.allSettled(due.map((job) => this.#run(job, now)))
  }

  async #run(job, now) {
    const say = (text) => this.log(`${now.toISOString().slice(0, 16)}Z ${job.name} ${text}`)
    const lock = await this.locks.take(job.name, now)
    if (!lock) return say('skipped: still running')
    say('started')
    try {
      await retry(job.action, ATTEMPTS, (attempt, error) => say(`attempt ${attempt} failed: ${error.message}`))
      say('succeeded')
      Object.assign(job, { failures: 0, lastSuccess: now })
    } catch {
      job.failures++
    } finally {
      await this.locks.release(job.name, lock)
    }
  }
}
