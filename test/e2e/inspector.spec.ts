import { text } from 'node:stream/consumers'
import { expect, it, onTestFinished } from 'vitest'
import { Home, ModelServer } from '../../scripts/dsh/index.ts'
import { serveReady } from '../../scripts/dsh/web-ui.ts'
import { get, phasesOf, until, watch } from '../support/inspector.ts'
import { create, done, say, tasksOf } from '../../scripts/dsh/script.ts'

const PRINTED = /dsh-tree-task-machine inspector: (http:\S+)\n/
const INSTALL_TIMEOUT = 600_000

async function prepare(profile, script) {
  const [home, model] = [await Home.create(profile), await ModelServer.start(script)]
  onTestFinished(async () => {
    await model.close()
    home.remove()
  })
  return { home, launch: { config: { enabled: true, inspect: true }, env: model.env } }
}

it(
  'prints its address in a headless dsh, serves the installed page, and lets dsh exit with a viewer connected',
  { timeout: INSTALL_TIMEOUT },
  async () => {
    const connected = Promise.withResolvers<void>()
    const first = () => connected.promise.then(() => create(tasksOf(0)))
    const { home, launch } = await prepare('headless', [first, done('g1.1'), done('g1'), say('All done.')])
    const dsh = home.start(['Go.'], launch)
    onTestFinished(() => dsh.stop().then(() => {}))
    const [, address] = await dsh.printed(PRINTED)
    const { picture, messages } = await watch(address)
    expect(await text(await get(address))).toContain('Task tree inspector')
    expect(await text(await get(new URL('main.js', address)))).toContain('@xstate.actor')
    connected.resolve()

    expect(await dsh.ended).toMatchObject({ code: 0, stdout: 'All done.\n' })
    await until(() => expect(messages.at(-1)).toEqual({ type: 'closed' }))
    expect(phasesOf(picture.latest)).toEqual({ g1: 'finished', 'g1.1': 'finished' })
  },
)

it('prints its address in dsh web', { timeout: INSTALL_TIMEOUT }, async () => {
  const { home, launch } = await prepare('web', [])
  const dsh = await serveReady(home, launch)
  onTestFinished(() => dsh.stop().then(() => {}))
  const [, address] = await dsh.printed(PRINTED)
  expect((await watch(address)).messages[0].type).toBe('picture')
})
