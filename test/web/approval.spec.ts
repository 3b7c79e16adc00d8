import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { DSH } from '../../scripts/dsh/index.ts'
import { create, done, say } from '../../scripts/dsh/script.ts'
import { AUTO_REVIEW } from '../e2e/support.ts'
import { sharedSite } from './shared-site.ts'

const hasReview = DSH.format >= 4
const asker = { insert: [{ id: 'asker', name: new URL('asker/index.ts', import.meta.url).href }] }
const site = sharedSite({ enabled: true }, { rows: hasReview ? [asker, AUTO_REVIEW] : [asker] })

const finishing = (check) => [create([{ title: 'Checked', check }, 'Last']), done('g1.1'), say('It is finished')]
const exists = (name) => existsSync(join(site.home.workspace, name))

/** Reads the prompt, allows the check, and waits for the turn's end. `file` is what the check makes. */
async function allow(tab, file) {
  const prompt = tab.page.getByRole('group', { name: 'Approval details' })
  const text = await prompt.innerText()
  expect(exists(file)).toBe(false)
  await tab.press('Allow once')
  await tab.sees('It is finished')
  expect(exists(file)).toBe(true)
  return text
}

describe("DSH's approval prompt for a check", () => {
  it('shows the whole command as text, with its line breaks', async () => {
    const tab = await site.open()
    await tab.say('Do the job', finishing('echo "<b>**a**</b>" # one\ntouch guarded'))
    expect(await allow(tab, 'guarded')).toBe(
      'A rule asks for this. — The check of g1.1 needs approval to run: echo "<b>**a**</b>" # one ⏎ touch guarded',
    )
  })

  it.runIf(hasReview)('shows it after the reason for which the automatic review denied it', async () => {
    site.model.review = ({ messages }) =>
      /PENDING_ACTION.*"name": "bash"/s.test(messages.at(-1)!.content)
        ? { risk: 'medium', decision: 'deny', reason: 'Nobody asked for it.' }
        : { risk: 'low', decision: 'allow' }
    const tab = await site.open()
    await tab.page.getByText('Workspace Write').click()
    await tab.page.getByRole('menuitem', { name: /^Auto review/ }).click()
    await tab.page.getByText('I understand these risks').click()
    await tab.press('Enable Auto review')
    await tab.page.getByRole('button', { name: /current: Auto review/, disabled: false }).waitFor()
    await tab.say('Do the job', finishing('touch denied'))
    expect(await allow(tab, 'denied')).toBe(
      'Auto review denied this call: Nobody asked for it. — The check of g1.1 needs approval to run: touch denied',
    )
  })
})
