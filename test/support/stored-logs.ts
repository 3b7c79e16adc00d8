/** Reads the fixtures of a stored format, and opens a log on a test host. */

import { readFileSync } from 'node:fs'
import { Chat } from './chat.ts'

export function fixturesOf(format: number) {
  const read = (name) => readFileSync(new URL(`../fixtures/format-${format}/${name}`, import.meta.url), 'utf8')
  /** A session's header, and then its events. */
  const logOf = (name) =>
    read(`session-${name}.jsonl`)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
  return { read, logOf }
}

/** Stores a log as the host's own, and resumes its session. */
export async function resume(host, header, events) {
  await host.ctx.sessionPersistence.create(header)
  await host.ctx.sessionPersistence.append(header.id, events)
  return new Chat(host, await host.resume(header.id))
}
