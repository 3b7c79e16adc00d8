import { readFileSync, writeFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { create, say, tasksOf } from '../../scripts/dsh/script.ts'
import { sharedSite } from './shared-site.ts'

const site = sharedSite()

it('says that the plugin is off, and follows the profile as its own instructions turn it on and off', async () => {
  const tab = await site.open()
  const { page } = tab
  const offered = () => JSON.stringify(site.model.requests.at(-1)?.tools)
  await tab.say('Hello', [say('No plan here')])
  await tab.sees('No plan here')
  expect(offered()).not.toContain('tree_task_create')
  await tab.show('Task tree')
  await tab.sees('The task tree is switched off')

  await tab.press('Settings')
  await tab.press('Task tree')
  const settings = page.getByRole('dialog').getByRole('region', { name: 'Task tree' })
  await tab.sees(/^Off$/, settings.getByRole('status'))
  await tab.press('Copy', settings)
  await tab.sees('Copied', settings)
  const yaml = await page.evaluate('navigator.clipboard.readText()')
  const file = (await settings.getByText(/cordis\.patch\.yml$/).textContent()).replace('$DSH_HOME', site.home.path)
  writeFileSync(file, readFileSync(file, 'utf8').replace('[]', yaml))
  await tab.sees(/^On$/, settings.getByRole('status'))
  await page.keyboard.press('Escape')

  await tab.say('Plan it', [create(tasksOf(2)), say('Planned')])
  await tab.status('Waiting: Step 1.1')
  await tab.row('g1.1.2').waitFor()
  expect(offered()).toContain('tree_task_create')
  expect(await tab.dock.getByRole('button', { name: 'Stop auto-continue' }).count()).toBe(0)

  writeFileSync(file, yaml.replace('true', 'false'))
  await tab.sees('The task tree is switched off')
  expect(await tab.dock.count()).toBe(0)
})
