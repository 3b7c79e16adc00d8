import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { build } from 'esbuild'
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest'
import { createMachine } from 'xstate'
import { buildViewer } from '../../scripts/build-viewer.mjs'
import { MAX_IDLE_ACTORS } from '../../src/ui/inspector/page/stately-feed.ts'
import { launchBrowser } from '../support/browser.ts'
import { inspect, until } from '../support/inspector.ts'
import { scenario } from '../support/scenario.ts'
import { create, done, plan, start, tasksOf, together, update, work } from '../../scripts/dsh/script.ts'

const RECEIVER = `
  import { createBrowserReceiver } from '@statelyai/inspect'
  window.received = []
  createBrowserReceiver().subscribe((event) => window.received.push(event))`
const WORKING = ['open', 'open.executing', 'open.executing.working']
const GATED = ['open', 'open.executing', 'open.executing.checkpoint', 'open.executing.checkpoint.gated']
const HUGE = create(tasksOf(...Array(100).fill(99)))

let browser
let receiverScript
beforeAll(async () => {
  await buildViewer()
  const bundle = await build({
    stdin: { contents: RECEIVER, resolveDir: import.meta.dirname },
    bundle: true,
    write: false,
  })
  receiverScript = bundle.outputFiles[0].text
  browser = await launchBrowser()
})
afterAll(() => browser?.close())

/** A loopback page that takes the place of Stately's, and listens as that does. */
async function serveReceiver() {
  const requests: object[] = []
  const server = createServer(({ url, headers }, response) => {
    requests.push({ url, headers })
    response.setHeader('content-type', 'text/html').end(`<script>${receiverScript}</script>`)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, requests }
}

/** Opens the inspector's page. It may report no error, and ask nothing of any other server. */
async function openPage(address, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options })
  const page = await context.newPage()
  const problems: string[] = []
  page.on('pageerror', (error) => problems.push(error.message))
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()))
  page.on('request', (request) => request.url().startsWith(address.origin) || problems.push(request.url()))
  onTestFinished(async () => {
    await context.close()
    expect(problems).toEqual([])
  })
  await page.goto(address.href)
  await page.getByText('Live', { exact: true }).waitFor()
  return page
}

async function openReceiver(page, url) {
  const button = page.getByRole('button', { name: 'Open in Stately' })
  await button.evaluate((element, value) => (element.value = value), url)
  const [popup] = await Promise.all([page.waitForEvent('popup'), button.click()])
  await popup.waitForFunction('window.received?.length > 0')
  return popup
}

const receivedBy = (popup) => popup.evaluate('window.received')
const actorsIn = (events) => events.filter(({ type }) => type === '@xstate.actor')
const valuesIn = (events) =>
  Object.fromEntries(
    events.filter((event) => event.snapshot).map(({ sessionId, snapshot }) => [sessionId, snapshot.value]),
  )
const litIn = (page) => page.locator('[data-active]').evaluateAll((all) => all.map(({ dataset }) => dataset.state))
const expectShown = (page, actor, states) =>
  until(async () => expect([await page.locator('#actor').textContent(), await litIn(page)]).toEqual([actor, states]))

describe('the page', () => {
  it('follows the current node live, and keeps the last picture when the plugin closes', async () => {
    const { host, chat } = await scenario()
    const page = await openPage(await inspect(chat))
    await expectShown(page, 'auto-continue', [
      'permission.rounds.allowed',
      'permission.pause.off',
      'permission.pause.off.clear',
      'answer.given',
      'turn.idle',
    ])
    await chat.ask(create(tasksOf(1, 1)))
    await expectShown(page, 'g1.1.1', WORKING)
    await chat.ask(done('g1.1.1'))
    await expectShown(page, 'g1.1', GATED)
    expect(await page.locator('[data-taken]').textContent()).toContain('childrenChanged')

    await host.mount(null)
    await page.getByText('This is the last picture').waitFor()
    await page.locator('[data-actor="g1.1.1"]').click()
    await expectShown(page, 'g1.1.1', ['done'])
  })

  it('shows an actor or an earlier event by mouse or keyboard, the rules, and another session', async () => {
    const { host, chat } = await scenario()
    await chat.ask(create(tasksOf(2)))
    const page = await openPage(await inspect(chat))
    await chat.ask(done('g1.1.1'))
    await chat.ask(done('g1.1.2'))
    await page.locator('[data-actor="g1"]').click()
    await page.keyboard.press('ArrowDown')
    await expectShown(page, 'g1.1', GATED)
    await page.locator('.transition', { hasText: /pending → working.*g1\.1\.2/ }).click()
    await expectShown(page, 'g1.1.2', WORKING)
    await page.getByLabel('Show rules').check()
    await page.getByText('already-done').waitFor()
    await page.getByRole('button', { name: 'Back to the present' }).click()
    await expectShown(page, 'g1.1', GATED)

    await (await host.open()).command('pause')
    await page.getByLabel('Session').selectOption('Session 2')
    await until(async () => expect(await litIn(page)).toContain('permission.pause.on.byPerson'))
  })

  it('opens on the events of before it started, with each refusal by the gate and its node', async () => {
    const { chat } = await scenario()
    await chat.say('Go.', [create(tasksOf(1, 1)), done('g1.1.1'), together(work('a'), work('b')), done('g1.1')])
    const page = await openPage(await inspect(chat))
    const refusals = page.locator('.transition', { hasText: 'gateRefused' })
    await until(async () => expect(await refusals.locator('.id').allTextContents()).toEqual(['g1.1', 'g1.1']))
    await refusals.first().click()
    expect(await page.locator('#cause').textContent()).toBe('gateRefused (at g1.1)')
  })

  it('says so while nothing has happened', async () => {
    const { chat } = await scenario()
    const page = await openPage(await inspect(chat))
    await page.getByText('Nothing has happened in this session yet.').waitFor()
    await chat.ask(create(tasksOf(1)))
    await page.locator('#quiet').waitFor({ state: 'hidden' })
  })

  it('marks the past and the present while an earlier event is shown', async () => {
    const { chat } = await scenario()
    await chat.say('Go.', [create(tasksOf(2)), done('g1.1.1')])
    const page = await openPage(await inspect(chat))
    const row = (text) => page.locator('.transition', { hasText: text }).filter({ hasText: 'g1.1.1' })
    await row('pending → working').click()
    await page.getByText(/^The past: g1\.1\.1 just after activate at \d\d:/).waitFor()
    await page.getByRole('navigation').getByText('The present').waitFor()
    expect(await row('working → done').getAttribute('class')).toContain('later')
    await page.getByRole('button', { name: 'Back to the present' }).click()
    await expectShown(page, 'g1.1.2', WORKING)
    expect(await page.locator('.banner:visible, .later').count()).toBe(0)
  })

  it('shows no `gated` while the gate is off', async () => {
    const { chat } = await scenario({ config: { checkpointGate: false } })
    await chat.say('Go.', [create(tasksOf(1)), done('g1.1.1')])
    const page = await openPage(await inspect(chat))
    await expectShown(page, 'g1.1', GATED.slice(0, -1))
    await page.locator('[data-actor="g1.1"]', { hasText: 'checkpoint, gate off' }).waitFor()
    expect((await page.locator('nav, dl, aside').allInnerTexts()).join()).not.toContain('gated')
  })

  it('names an id or a session that there is not, and selects no other node', async () => {
    const { chat } = await scenario()
    await chat.ask(create(tasksOf(1, 1)))
    const page = await openPage(await inspect(chat))
    await page.getByLabel('Go to an id').pressSequentially('g1.27')
    await page.getByRole('alert').getByText('This session has no g1.27.').waitFor()
    await expectShown(page, 'g1.1.1', WORKING)
    await page.keyboard.press('Backspace')
    await expectShown(page, 'g1.2', ['open', 'open.queued', 'open.queued.pending'])
    await page.evaluate('location.hash = 9')
    await page.getByRole('alert').getByText('There is no session 9.').waitFor()
  })

  it.each([
    ['light', 1440],
    ['dark', 390],
  ])("shows waiting, interrupted and reopened nodes in the plan's order, %s at %i px", async (colorScheme, width) => {
    const { chat } = await scenario()
    const page = await openPage(await inspect(chat), { colorScheme, viewport: { width, height: 900 } })
    await chat.say('Go.', [
      create(tasksOf(0, 0, 1, 0)),
      done('g1.1'),
      update('g1.3.1', { waitsFor: 'a key' }),
      plan('g1', ['Sooner'], 'g1.4'),
      start('g1.1', 'It broke.'),
    ])
    const rows = () => page.locator('.actor').evaluateAll((all) => all.map((row) => row.innerText.replace(/\s+/g, ' ')))
    await until(async () =>
      expect(await rows()).toEqual([
        'auto-continue idle',
        'g1 delegating',
        'g1.1 reopened working',
        'g1.2 interrupted',
        'g1.3 children wait',
        'g1.3.1 waiting',
        'g1.5 pending',
        'g1.4 pending',
      ]),
    )
    await page.locator('[data-actor="g1.2"]').click()
    await expectShown(page, 'g1.2', ['open', 'open.queued', 'open.queued.interrupted'])
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width)
  })

  it('holds the events that the person has scrolled to in place as more arrive', async () => {
    const { chat } = await scenario()
    await chat.ask(create(tasksOf(2, 60)))
    const page = await openPage(await inspect(chat))
    await chat.command('drop g1.2')
    const row = page.locator('.transition', { hasText: 'g1.2.50' })
    await row.waitFor()
    await page.locator('#transitions').evaluate((list) => (list.scrollTop = 200))
    // Each scroll draws the rows anew, so the row is found and measured in one go.
    const place = () =>
      page
        .locator('#transitions')
        .evaluate(
          (list) =>
            [...list.querySelectorAll('.transition')]
              .find(({ textContent }) => textContent.includes('g1.2.50'))!
              .getBoundingClientRect().top,
        )
    const before = await place()
    await chat.command('drop g1.1.1')
    await expectShown(page, 'g1.1.2', WORKING)
    expect(await place()).toBe(before)
  })

  it('draws only the rows in view of a plan of 10,000 nodes, and finds any of them', async () => {
    const { chat } = await scenario()
    await chat.ask(HUGE)
    const page = await openPage(await inspect(chat))
    await page.getByText('10,001 nodes').waitFor()
    await page.getByLabel('Go to an id').fill('G1.100.99')
    await expectShown(page, 'g1.100.99', ['open', 'open.queued', 'open.queued.pending'])
    await chat.command('reset')
    await page.locator('[data-actor="g1.100.99"][data-phase="dropped"]').waitFor()
    expect(await page.getByRole('option').count()).toBeLessThan(100)
  })
})

describe('the button for Stately', () => {
  it('says who receives the data', async () => {
    const page = await openPage(await inspect((await scenario()).chat))
    expect(await page.locator('#stately').getAttribute('value')).toBe('https://stately.ai/inspect')
    expect(await page.locator('#disclosure').innerText()).toContain('sends node ids, states and events to stately.ai')
  })

  it("gives createBrowserReceiver a node's whole lifecycle, and neither the token nor any words", async () => {
    const { chat } = await scenario()
    const address = await inspect(chat)
    const receiver = await serveReceiver()
    const popup = await openReceiver(await openPage(address), receiver.url)
    await chat.say('SECRET', [
      create([{ title: 'SECRET', detail: 'SECRET' }]),
      plan('g1.1', ['SECRET']),
      done('g1.1.1', 'SECRET'),
      done('g1.1', 'SECRET'),
    ])
    await until(async () => expect(valuesIn(await receivedBy(popup))['1:g1.1']).toBe('done'))

    const events = await receivedBy(popup)
    const [actor, ...life] = events.filter(
      ({ sessionId, event }) => sessionId === '1:g1.1' && event?.type !== 'treeChanged',
    )
    expect(actor).toMatchObject({ type: '@xstate.actor', name: 'g1.1 (session 1)', parentId: '1:g1', rootId: '1:g1' })
    expect([actor, ...life].map(({ snapshot, event }) => snapshot?.value ?? event.type)).toEqual([
      { open: { queued: 'pending' } },
      'activate',
      { open: { executing: 'working' } },
      'add',
      { open: { executing: 'working' } },
      'childrenChanged',
      { open: { executing: 'delegating' } },
      'childrenChanged',
      { open: { executing: { checkpoint: 'gated' } } },
      'complete',
      'done',
    ])
    expect(actorsIn(events).map(({ name }) => name.split(' ')[0])).toEqual(['auto-continue', 'g1', 'g1.1', 'g1.1.1'])
    for (const { definition, snapshot } of actorsIn(events)) {
      expect(definition).not.toMatch(/\[Object\]|\[Array\]/)
      expect(createMachine(JSON.parse(definition)).resolveState(snapshot).value).toEqual(snapshot.value)
    }
    const exposed = JSON.stringify([events, receiver.requests, await popup.evaluate('document.referrer')])
    for (const secret of ['SECRET', address.pathname.slice(1, -1), address.host]) expect(exposed).not.toContain(secret)
  })

  it('gives a late or reloaded receiver every actor in its present state', async () => {
    const { host, chat } = await scenario()
    await chat.say('Go.', [create(tasksOf(1, 0)), done('g1.1.1')])
    await host.restart()
    const popup = await openReceiver(await openPage(await inspect(chat)), (await serveReceiver()).url)
    const expectValues = (values) => until(async () => expect(valuesIn(await receivedBy(popup))).toMatchObject(values))
    await expectValues({
      '1:g1.1': { open: { executing: { checkpoint: 'gated' } } },
      '1:g1.1.1': 'done',
      '1:g1.2': { open: { queued: 'pending' } },
    })
    await chat.command('done g1.1 Done.')
    await popup.reload()
    await expectValues({ '1:g1.1': 'done', '1:g1.1.1': 'done', '1:g1.2': { open: { executing: 'working' } } })
    expect(actorsIn(await receivedBy(popup))).toHaveLength(5)
  })

  it('gives a bounded part of a huge plan, with the current path and every node that moves', async () => {
    const { chat } = await scenario()
    await chat.ask(HUGE)
    for (let task = 1; task <= 10; task++) await chat.command(`drop g1.${task}`)
    const popup = await openReceiver(await openPage(await inspect(chat)), (await serveReceiver()).url)
    await chat.command('drop g1.90.9')
    await until(async () => expect(valuesIn(await receivedBy(popup))['1:g1.90.9']).toEqual({ dropped: 'byRequest' }))
    const events = await receivedBy(popup)
    expect(valuesIn(events)).toMatchObject({
      '1:g1.11.1': { open: { executing: 'working' } },
      '1:g1.90': { open: { queued: 'pending' } },
    })
    expect(actorsIn(events)).toHaveLength(MAX_IDLE_ACTORS + 4)
  })

  it('sends nothing to another site that the window goes on to', async () => {
    const { chat } = await scenario()
    const page = await openPage(await inspect(chat))
    const [first, other] = [await serveReceiver(), await serveReceiver()]
    const popup = await openReceiver(page, first.url)
    page.removeAllListeners('console')
    await popup.evaluate(`location.href = '${other.url}'`)
    await popup.waitForURL(other.url)
    await chat.ask(create(tasksOf(1)))
    await expectShown(page, 'g1.1.1', WORKING)
    expect(await receivedBy(popup)).toEqual([])
  })
})
