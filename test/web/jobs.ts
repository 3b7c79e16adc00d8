/** What the panel's tests have the model do, and what they read off the page. */

import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { wireText } from '../../scripts/dsh/index.ts'
import { call, say } from '../../scripts/dsh/script.ts'
import type { Site } from './site.ts'

/** Two answers in a row: auto-continue sends one round after the first, and halts after the second. */
export const REST = [say('That is all for now'), say('I am waiting for you')]
export const HALTED = 'Halted · the model made no tool call'

export const PHONE = { width: 390, height: 844 }

export const jobsOn = (site: Site) => ({
  /** The text of the latest request. */
  seen: () => wireText(site.model.requests.at(-1)!),

  /** A call that reads a file of about 2,000 tokens, which begins `<<tag>>`. */
  read: (tag) => {
    writeFileSync(join(site.home.workspace, `${tag}.log`), `<<${tag}>>\n${'a line of filler text\n'.repeat(300)}`)
    return call('read', { file_path: `${tag}.log` })
  },

  /** A tab on a new session, in which the model has played `script` and come to rest. */
  after: async (script, options?) => {
    const tab = await site.open(options)
    await tab.say('Do the job', [...script, ...REST])
    await tab.sees('I am waiting for you')
    await tab.dock.and(tab.page.locator('[data-held]')).waitFor()
    return tab
  },
})

/** The rows that are drawn, each as its id and phase. */
export const rowsIn = (tree) =>
  tree
    .getByRole('treeitem')
    .evaluateAll((rows) => rows.map((row) => `${row.querySelector('.tt-id').textContent} ${row.dataset.phase}`))

export async function confirm(tab, button, text?) {
  const dialog = tab.page.getByRole('dialog')
  if (text) await dialog.getByRole('textbox').fill(text)
  await tab.press(button, dialog)
  return dialog
}

/** Opens a row of the transcript, and gives it. */
export async function opened(tab, name) {
  const button = await tab.line(name, { inGroup: true })
  await button.click()
  return button.locator('..')
}
