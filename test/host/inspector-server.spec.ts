import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { Server } from 'node:http'
import { Writable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { build } from 'esbuild'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { Audience, MAX_BACKLOG_BYTES, MAX_PAGES } from '../../src/ui/inspector/audience.ts'
import { Host } from '../support/host.ts'
import { get, inspect, until, watch } from '../support/inspector.ts'
import { scenario } from '../support/scenario.ts'
import { create, tasksOf } from '../../scripts/dsh/script.ts'

const started = async () => inspect((await scenario()).chat)

function spyOnListen() {
  const listen = vi.spyOn(Server.prototype, 'listen')
  onTestFinished(() => listen.mockRestore())
  return listen
}

it('loads nothing of the inspector with the plugin but the file that starts it', async () => {
  const { metafile } = await build({
    entryPoints: ['src/index.ts'],
    bundle: true,
    packages: 'external',
    format: 'esm',
    platform: 'node',
    write: false,
    metafile: true,
  })
  const loaded = new Set(['src/index.ts'])
  for (const file of loaded)
    for (const { kind, path } of metafile.inputs[file]?.imports ?? []) if (kind !== 'dynamic-import') loaded.add(path)
  expect([...loaded].filter((path) => /^src\/ui\/(inspector|chart)\/|statelyai|elkjs|node:http/.test(path))).toEqual([
    'src/ui/inspector/index.ts',
  ])
})

describe('the server', () => {
  it('does not listen until it is asked, and then on loopback only', async () => {
    const listen = spyOnListen()
    const { chat } = await scenario()
    await chat.say('Go.', [create(tasksOf(1))])
    expect(listen).not.toHaveBeenCalled()
    const { port } = await inspect(chat)
    expect((listen.mock.contexts[0] as Server).address()).toMatchObject({ address: '127.0.0.1', port: Number(port) })
  })

  it('says why it cannot start, and starts when asked again', async () => {
    const { chat } = await scenario()
    spyOnListen().mockImplementationOnce(function (this: Server) {
      process.nextTick(() => this.emit('error', new Error('listen EACCES')))
      return this
    })
    expect(await chat.command('inspect')).toEqual({
      kind: 'error',
      text: 'The inspector could not start: listen EACCES',
    })
    expect((await get(new URL('events', await inspect(chat)))).statusCode).toBe(200)
  })

  it('leaves nothing listening when the plugin unloads while it starts', async () => {
    const listen = spyOnListen()
    const printed = vi.spyOn(console, 'error').mockImplementation(() => {})
    onTestFinished(() => printed.mockRestore())
    const host = await new Host({ config: { inspect: true } }).boot()
    await host.close()
    expect(listen.mock.contexts.map((server) => (server as Server).listening)).toEqual([false])
    expect(printed).not.toHaveBeenCalled()
  })

  it.each(['', 'main.js', 'events'])(
    'refuses "%s" without the token, or with a foreign Host or Origin',
    async (file) => {
      const address = await started()
      const token = address.pathname.slice(1, -1)
      const path = `/${token}/${file}`
      const requests = [
        { path: `/${file}` },
        { path: `//${file}` },
        { path: `/${token.slice(0, -1)}/${file}` },
        { path: `/${token}0/${file}` },
        { path: `/${'0'.repeat(token.length)}/${file}` },
        { path: `/${file}?token=${token}` },
        { path, headers: { host: `example.test:${address.port}` } },
        { path, headers: { host: `127.0.0.1.example.test:${address.port}` } },
        { path, headers: { host: '127.0.0.1' } },
        { path, headers: { origin: 'https://example.test' } },
        { path, headers: { origin: 'http://127.0.0.1' } },
        { path, headers: { origin: 'null' } },
      ]
      for (const options of requests) {
        const response = await get(address, options)
        expect(response.statusCode, JSON.stringify(options)).toBe(403)
        expect(JSON.stringify(response.headers) + (await text(response))).not.toContain(token)
      }
    },
  )

  it('serves its own origin under either loopback name, and tells the browser to send no referrer', async () => {
    const address = await started()
    for (const host of [address.host, `localhost:${address.port}`]) {
      const { statusCode, headers } = await get(new URL('events', address), {
        headers: { host, origin: `http://${host}` },
      })
      expect(statusCode).toBe(200)
      expect(headers).toMatchObject({ 'content-type': 'text/event-stream', 'referrer-policy': 'no-referrer' })
      expect(headers).not.toHaveProperty('access-control-allow-origin')
    }
  })

  it('serves only its own files, only to read, and finds the page without the last slash', async () => {
    const address = await started()
    for (const file of ['../index.js', '%2e%2e/index.js', 'constructor', '%'])
      expect((await get(address, { path: address.pathname + file })).statusCode).toBe(404)
    expect((await get(address, { method: 'POST' })).statusCode).toBe(405)
    expect((await get(address, { path: address.pathname.slice(0, -1) })).headers.location).toBe(address.pathname)
  })

  it('does not keep its process alive, even with a page connected', async () => {
    const script = `
      import { Audience } from './src/ui/inspector/audience.ts'
      import { serve } from './src/ui/inspector/server.ts'
      console.log((await serve(new Audience(() => ({ type: 'picture', sessions: [] })))).address)
      process.stdin.resume()`
    const child = spawn(process.execPath, ['--input-type=module', '--eval', script])
    onTestFinished(() => void child.kill())
    const [address] = await once(child.stdout, 'data')
    await watch(String(address).trim())
    child.stdin.end()
    expect(await once(child, 'exit')).toEqual([0, null])
  })

  it('takes a limited number of pages, and another when one leaves', async () => {
    const events = new URL('events', await started())
    const pages = await Promise.all(Array.from({ length: MAX_PAGES }, () => get(events)))
    expect(new Set(pages.map(({ statusCode }) => statusCode))).toEqual(new Set([200]))
    expect((await get(events)).statusCode).toBe(503)
    pages[0].destroy()
    await until(async () => expect((await get(events)).statusCode).toBe(200))
  })
})

it('holds a bounded backlog for a stalled page, serves the others, and sends it the whole picture when it wakes', async () => {
  const audience = new Audience(() => ({ type: 'picture', sessions: [] }))
  function join() {
    const lines: string[] = []
    const page = new Writable({ write: (chunk, _, next) => next(void lines.push(String(chunk))) })
    audience.admit(page)
    return { page, lines }
  }
  const [quick, stalled] = [join(), join()]
  stalled.page.cork()
  const count = MAX_BACKLOG_BYTES / 20
  for (let session = 0; session < count; session++) audience.send({ type: 'unloaded', session })

  expect(quick.lines).toHaveLength(count + 1)
  expect(stalled.page.writableLength).toBeLessThan(MAX_BACKLOG_BYTES + 100)
  const drained = once(stalled.page, 'drain')
  stalled.page.uncork()
  await drained
  audience.close()
  expect(stalled.lines.slice(-2)).toEqual([quick.lines[0], quick.lines.at(-1)])
})
