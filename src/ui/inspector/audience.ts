/** Sends messages to the open pages as server-sent events, and never waits for one. */

import type { Writable } from 'node:stream'
import type { Message } from './protocol.ts'

export const MAX_PAGES = 32

/** A page with more than this unsent is skipped until it has caught up, and then gets the whole picture again. */
export const MAX_BACKLOG_BYTES = 4_000_000

const encode = (message: Message): string => `data: ${JSON.stringify(message)}\n\n`

export class Audience {
  readonly #pages = new Set<Writable>()
  readonly #behind = new WeakSet<Writable>()
  readonly #picture: () => Message

  constructor(picture: () => Message) {
    this.#picture = picture
  }

  get isFull(): boolean {
    return this.#pages.size >= MAX_PAGES
  }

  admit(page: Writable): void {
    page.on('error', () => page.destroy())
    page.on('close', () => this.#pages.delete(page))
    page.on('drain', () => this.#behind.has(page) && this.#catchUp(page))
    this.#catchUp(page)
  }

  send(message: Message): void {
    let text: string | undefined
    for (const page of this.#pages) {
      if (page.writableLength > MAX_BACKLOG_BYTES) this.#behind.add(page)
      if (!this.#behind.has(page)) page.write((text ??= encode(message)))
    }
  }

  close(): void {
    for (const page of this.#pages) page.end(encode({ type: 'closed' }))
    this.#pages.clear()
  }

  #catchUp(page: Writable): void {
    page.write(encode(this.#picture()))
    this.#behind.delete(page)
    this.#pages.add(page)
  }
}
