// Delivers results to partners. See docs/webhooks.md.

const FIRST_WAIT = 30_000
const LONGEST_WAIT = 15 * 60_000
const MOST_ATTEMPTS = 8

const isDelivered = (status) => status === 200
const isHopeless = (status) => status === 404

function nextAttempt(now, attempts, retryAfter) {
  if (retryAfter) return now.getTime() + Number(retryAfter)
  return now.getTime() + Math.min(FIRST_WAIT * 2 ** (attempts - 1), LONGEST_WAIT)
}

const shown = ({ id, partner, body, attempts }) => ({ id, partner, body, attempts })

export class Outbox {
  #lines = new Map()
  #dead = []
  #lastId = 0

  constructor({ send, log = () => {} }) {
    this.send = send
    this.log = log
  }

  add(partner, body) {
    const id = ++this.#lastId
    this.#enqueue({ id, partner, body })
    return id
  }

  pending() {
    return [...this.#lines.values()]
      .flat()
      .toSorted((a, b) => a.id - b.id)
      .map(shown)
  }

  dead() {
    return this.#dead.map(shown)
  }

  revive(id) {
    const index = this.#dead.findIndex((message) => message.id === id)
    if (index < 0) throw new Error(`message ${id} is not dead`)
    const [message] = this.#dead.splice(index, 1)
    this.#enqueue(message)
  }

  async flush(now) {
    await Promise.all([...this.#lines.keys()].map((partner) => this.#drain(partner, now)))
  }

  #enqueue({ id, partner, body }) {
    if (!this.#lines.has(partner)) this.#lines.set(partner, [])
    this.#lines.get(partner).push({ id, partner, body, attempts: 0, notBefore: 0 })
  }

  #remove(message) {
    const rest = this.#lines.get(message.partner).filter((other) => other !== message)
    this.#lines.set(message.partner, rest)
  }

  async #drain(partner, now) {
    for (const message of this.#lines.get(partner)) {
      if (message.notBefore > now.getTime()) continue
      await this.#attempt(message, now)
    }
  }

  async #request({ partner, body }) {
    try {
      return await this.send(partner, body)
    } catch (error) {
      return { status: null, reason: error.message }
    }
  }

  async #attempt(message, now) {
    message.attempts++
    const { status, retryAfter, reason } = await this.#request(message)
    const answer = status === null ? `no answer (${reason})` : `status=${status}`
    const header = retryAfter ? ` retry-after="${retryAfter}"` : ''
    const say = (verdict) =>
      this.log(
        `${now.toISOString().slice(0, 19)}Z ${message.partner} id=${message.id} attempt=${message.attempts} ${answer}${header} ${verdict}`,
      )

    if (isDelivered(status)) {
      this.#remove(message)
      return say('delivered')
    }
    if (isHopeless(status) || message.attempts >= MOST_ATTEMPTS) {
      this.#remove(message)
      this.#dead.push(message)
      return say('dead')
    }
    message.notBefore = nextAttempt(now, message.attempts, retryAfter)
    say('will retry')
  }
}
