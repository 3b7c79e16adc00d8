/** Starts the inspector on a test host, and reads its stream as its page does. */

import { once } from 'node:events'
import { request } from 'node:http'
import { createInterface } from 'node:readline'
import { onTestFinished, vi } from 'vitest'
import { Picture } from '../../src/ui/inspector/page/picture.ts'
import type { Message } from '../../src/ui/inspector/protocol.ts'

/** Runs `/task-tree inspect`, and returns the address in its reply. */
export async function inspect(chat): Promise<URL> {
  const { text } = await chat.command('inspect')
  return new URL(/http:\S+/.exec(text)![0])
}

/** One request on a connection of its own. Unlike `fetch`, it can send any Host. */
export async function get(url, options = {}) {
  const [response] = await once(request(url, { agent: false, ...options }).end(), 'response')
  response.on('error', () => {})
  onTestFinished(() => void response.destroy())
  return response
}

/** Waits until `check` stops throwing. The limit only keeps a failing test from hanging. */
export const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 })

/** Follows the stream. Resolves once the first picture is there. */
export async function watch(address) {
  const response = await get(new URL('events', address))
  const watcher = { response, picture: new Picture(), messages: [] as Message[], text: '' }
  createInterface({ input: response })
    .on('error', () => {})
    .on('line', (line) => {
      if (!line.startsWith('data: ')) return
      watcher.text += line
      watcher.messages.push(JSON.parse(line.slice('data: '.length)))
      watcher.picture.take(watcher.messages.at(-1)!)
    })
  await vi.waitUntil(() => watcher.messages.length > 0, { timeout: 30_000, interval: 5 })
  return watcher
}

/** Each node's phase, by id. */
export const phasesOf = (view) => Object.fromEntries([...view.nodes.values()].map(({ id, phase }) => [id, phase]))
