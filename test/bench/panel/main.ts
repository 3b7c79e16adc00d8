/** `npm run bench:panel`: what a plan's size costs the web panel, in the real `dsh web` and Chromium. */

import { cpus, loadavg } from 'node:os'
import { create, done, say, together } from '../../../scripts/dsh/script.ts'
import { held, Site } from '../../web/site.ts'

/** Tasks, and steps in each. With the goal they make 50 and 1,000 nodes. */
const SHAPES = [
  [7, 6],
  [37, 26],
]
const UPDATES = 20
const BURST = 160

const titled = (id) => ({ title: `Work on part ${id} of the migration`.padEnd(50, '.') })
const finish = (id) => done(id, `${`What came of ${id}`.padEnd(100, '.')}\n${'More lines. '.repeat(80)}`)
const count = (length) => Array.from({ length }, (_, index) => index + 1)
const ms = (times, rank) => Math.round(times.toSorted((a, b) => a - b)[Math.ceil(times.length * rank) - 1])
const kB = (value) => (Buffer.byteLength(JSON.stringify(value)) / 1000).toFixed(1)

/** Runs in the page: notes when a frame has been drawn after each change of the selected row. */
const WATCH = `{
  window.drawnAt = []
  new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => drawnAt.push(Date.now()))))
    .observe(document.querySelector('[role=tree][aria-label=Plan]'), { attributeFilter: ['aria-activedescendant'] })
}`

/** Runs in the page: scrolls the tree from end to end in 120 frames, and gives the time between them. */
const SCROLL = `(async () => {
  const tree = document.querySelector('[role=tree][aria-label=Plan]')
  const frames = []
  for (let frame = 0; frame <= 120; frame += 1) {
    await new Promise(requestAnimationFrame)
    frames.push(performance.now())
    tree.scrollTop = (tree.scrollHeight * frame) / 120
  }
  return frames.slice(1).map((time, index) => time - frames[index])
})()`

/** Gives a function that tells how long the page's main thread has worked since, which other load changes little. */
async function cpuClock(page) {
  const devtools = await page.context().newCDPSession(page)
  await devtools.send('Performance.enable')
  const now = async () =>
    (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value
  const start = await now()
  return async () => Math.round(((await now()) - start) * 1000)
}

async function measure(site: Site, [tasks, steps]: number[]) {
  const plan = count(tasks).map((task) => ({
    ...titled(task),
    steps: count(steps).map((step) => titled(`${task}.${step}`)),
  }))
  const byTask = count(tasks).map((task) => [...count(steps).map((step) => `g1.${task}.${step}`), `g1.${task}`])
  const half = Math.floor(tasks / 2)
  const left = byTask.slice(half).flat()
  const inBurst = left.slice(UPDATES, -1).slice(0, BURST)
  const timed = [...left.slice(0, UPDATES).map(finish), together(...inBurst.map(finish)), say('Enough')].map(held)
  const tab = await site.open()
  const firstHalf = byTask.slice(0, half).map((ids) => together(...ids.map(finish)))
  await tab.say('Go', [create(plan), ...firstHalf, ...timed.map(({ turn }) => turn)])
  // The first half is only the setting, so the page sits it out.
  await tab.show('Task tree')
  await tab.page.goto('about:blank')
  await timed[0].asked
  const fetched = tab.page.waitForResponse('**/task-tree/outline')
  await tab.page.goto(site.web.url)
  const outline = await (await fetched).json()
  await tab.show('Task tree')
  await tab.sees(`Step ${byTask[half][0]} · Current`, tab.pane)

  await tab.page.evaluate(WATCH)
  const updates: number[] = []
  for (const [index, reply] of timed.slice(0, UPDATES).entries()) {
    const sentAt = Date.now()
    reply.release()
    const drawn = await tab.page.waitForFunction(`drawnAt[${index}]`, null, { polling: 250 })
    updates.push((await drawn.jsonValue()) - sentAt)
    await timed[index + 1].asked
  }

  const cpuMs = await cpuClock(tab.page)
  const burstAt = Date.now()
  timed[UPDATES].release()
  const loggedAt = timed[UPDATES + 1].asked.then(Date.now)
  await tab.sees(`${left[UPDATES + inBurst.length]} · `, tab.pane)
  const shownAt = await tab.page.evaluate('new Promise((drawn) => setTimeout(() => drawn(drawnAt.at(-1)), 500))')
  const burstCpu = await cpuMs()

  // This filter matches every node, and so opens every branch.
  await tab.page.getByRole('searchbox', { name: 'Filter' }).fill('migration')
  await tab.sees('Matches: ')
  const frames = await tab.page.evaluate(SCROLL)
  const { items } = Object(await site.api('session.list'))
  const { taskTreeRun } = items.find(({ running }) => running).projections.values
  await site.rest()
  return {
    nodes: 1 + tasks + tasks * steps,
    'outline kB': kB(outline),
    'run kB': kB(taskTreeRun),
    'update ms, median': ms(updates, 0.5),
    'update ms, worst': ms(updates, 1),
    'moves in burst': inBurst.length,
    'burst ms in dsh': (await loggedAt) - burstAt,
    'page behind ms': shownAt - (await loggedAt),
    'page CPU ms': burstCpu,
    'scroll frame ms, median': ms(frames, 0.5),
    'scroll frame ms, worst': ms(frames, 1),
  }
}

const site = new Site({ enabled: true })
try {
  await site.start()
  const rows: object[] = []
  // The first plan warms up the host, and is not reported.
  for (const shape of [SHAPES[0], ...SHAPES]) rows.push(await measure(site, shape))
  if (site.faults.length > 0) throw new Error(site.faults.join('\n'))
  console.table(rows.slice(1))
  console.log(`Load ${loadavg()[0].toFixed(1)}`)
  console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}, Chromium ${site.browser.version()}`)
} finally {
  await site.close()
}
