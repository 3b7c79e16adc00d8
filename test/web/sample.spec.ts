import { expect, it } from 'vitest'
import { wireText } from '../../scripts/dsh/index.ts'
import { copySample } from '../../scripts/start/bookshop.ts'
import { SAMPLE_REPLIES, SAMPLE_TASK } from '../../scripts/start/sample.ts'
import { sharedSite } from './shared-site.ts'

const site = sharedSite({ enabled: true, autoContinue: true })

it("plays the sample from what is in view, with one figure in the bar and in stats, and links to the job's inspector", async () => {
  copySample(site.home.workspace)
  const tab = await site.open()
  await tab.say(SAMPLE_TASK, [...SAMPLE_REPLIES])
  await tab.sees(SAMPLE_REPLIES.at(-1)!.text)
  await tab.status('Done: Repair the checkout')

  const seen = site.model.requests.map(wireText)
  expect(seen).toHaveLength(SAMPLE_REPLIES.length)
  for (const [index, { calls = [] }] of SAMPLE_REPLIES.entries())
    for (const { args } of calls.filter(({ name }) => name === 'edit'))
      expect(seen[index]).toContain(Object(args).old_string.trim())
  expect(seen.at(-2)).toContain('commit=9f3c2ab')

  const [figure] = /\d[\d,]+/.exec(await tab.dock.getByText(/^Saved /).getAttribute('title'))!
  await tab.say('/task-tree stats')
  await (await tab.line(/Context now/)).click()
  await tab.sees(`saved ${figure}.`)

  await tab.say('/task-tree inspect')
  const link = tab.page.getByRole('link', { name: /^http:\/\/127\.0\.0\.1/ })
  const [inspector] = await Promise.all([tab.page.context().waitForEvent('page'), link.click()])
  await inspector.locator('[data-actor="g1.7"][data-phase="finished"]').waitFor()
  await inspector.getByRole('listbox', { name: 'Events' }).getByRole('option').first().waitFor()
})
