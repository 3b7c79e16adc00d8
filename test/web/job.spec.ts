import { expect, it } from 'vitest'
import { wireText } from '../../scripts/dsh/index.ts'
import { create, done, drop, program, recall, say, tasksOf } from '../../scripts/dsh/script.ts'
import { HALTED, jobsOn, REST } from './jobs.ts'
import { sharedSite } from './shared-site.ts'

const site = sharedSite({ enabled: true, autoContinue: true })
const { read } = jobsOn(site)

it.each([
  ['Standard mode', (reply) => reply],
  ['PTC mode', program],
])('in %s, one job plans, gates, folds, continues, trims, restarts, recalls and forks', async (preset, wrap) => {
  const tab = await site.open()
  await tab.choose(preset)
  /** Plays one message's replies, and gives a function that tells what the model saw after one of them. */
  async function play(text, script, status) {
    const start = site.model.requests.length
    await tab.say(
      text,
      script.map((reply) => (reply.calls ? wrap(reply) : reply)),
    )
    await tab.status(status)
    return (reply) => wireText(site.model.requests[start + script.indexOf(reply) + 1])
  }

  const [work, finish, early, stop] = [read('work'), done('g1.1.1'), read('early'), say('Stopping')]
  const stale = Array.from({ length: 30 }, (_, index) => read(`stale-${index}`))
  const script = [create(tasksOf(1, 2)), work, finish, early, stop, done('g1.1'), ...stale, ...REST]
  let after = await play('Do the job', script, `${HALTED}: Step 2.1`)
  expect(after(work)).toContain('<<work>>')
  expect(after(finish)).not.toContain('<<work>>')
  expect(after(early)).toContain('Refused (checkpoint)')
  expect(after(stop)).toContain('The plan has work left')
  expect(after(stale.at(-1))).toContain('<<stale-29>>')
  expect(after(stale.at(-1))).not.toMatch(/<<stale-0>>.{0,40}filler/s)
  await tab.line(/^Trimmed [\d.]+K → /)

  await site.restart()
  await tab.page.reload()
  await tab.status(`${HALTED}: Step 2.1`)
  const [folded, trimmed] = [recall({ query: '<<work>>' }), recall({ query: '<<stale-0>>' })]
  after = await play('Look back', [folded, trimmed, done('g1.2.1'), ...REST], `${HALTED}: Step 2.2`)
  expect(after(folded)).toMatch(/<<work>>.{0,40}filler/s)
  expect(after(trimmed)).toMatch(/<<stale-0>>.{0,40}filler/s)

  const original = await site.visit(tab.page.context())
  await original.status(`${HALTED}: Step 2.2`)
  await tab.page.getByRole('button', { name: 'Branch into a new conversation' }).last().click()
  await tab.sees(/\(\d+\)$/, tab.page.locator('header'))
  const last = done('g1')
  after = await play('Cut it short', [drop('g1.2.2'), done('g1.2'), last, say('Finished')], 'Done: Goal')
  await tab.sees(/^Finished$/)
  expect(after(last)).toContain('result of g1;')
  expect(after(last)).not.toMatch(/<<[\w-]+>>.{0,40}filler/s)
  await original.status(`${HALTED}: Step 2.2`)
})
