/** Keeps the answer to one question fresh. However many changes come at once, one request is under way at a time. */

import { watched } from './watched.ts'

/** The rest after an answer, and after a failure. */
const GATHER_MS = 40
const RETRY_MS = 2000

/** After a failure the last answer stands. */
export interface Fed<T> {
  readonly answer?: T
  readonly failure?: string
}

export class Feed<T> {
  readonly store = watched<Fed<T>>({})
  /** How many components follow it. With none, it asks no more. */
  followers = 0
  readonly #ask: () => Promise<T>
  #wanted: string | undefined
  #answered: string | undefined
  #isAsking = false

  constructor(ask: () => Promise<T>) {
    this.#ask = ask
  }

  /** Asks again unless the answer is that for `stamp`. Without one, any answer will do. */
  want(stamp = this.#wanted ?? ''): void {
    this.#wanted = stamp
    if (!this.#isAsking) void this.#catchUp()
  }

  async #catchUp(): Promise<void> {
    this.#isAsking = true
    while (this.followers > 0 && this.#answered !== this.#wanted) {
      const stamp = this.#wanted
      try {
        this.store.set({ answer: await this.#ask() })
        this.#answered = stamp
      } catch (error) {
        this.store.set({ ...this.store.get(), failure: error instanceof Error ? error.message : String(error) })
      }
      await new Promise((wake) => setTimeout(wake, this.#answered === stamp ? GATHER_MS : RETRY_MS))
    }
    this.#isAsking = false
  }
}
