import { describe, it } from 'vitest'
import { DSH, Home, packPlugin } from '../../scripts/dsh/index.ts'
import { create, say, tasksOf } from '../../scripts/dsh/script.ts'
import { sharedSite } from './shared-site.ts'

describe.runIf(DSH.format >= 4)('the Plugins page, through which DSH Desktop gets its plugins', () => {
  const site = sharedSite(undefined, { plugin: false })
  // This dsh reaches no registry, so its pnpm takes what an install from the command line has left in the store.
  site.env.pnpm_config_offline = 'true'

  it('adds the tarball and turns it on, with no restart', async () => {
    const other = await Home.create('web')
    other.remove()
    const tab = await site.open()
    const { page } = tab
    await tab.press('Plugins')
    await tab.press('Add plugin')
    const dialog = page.getByRole('dialog')
    await dialog
      .getByRole('textbox')
      .first()
      .fill(await packPlugin())
    await tab.press('Install', dialog)
    await tab.press('Enable now', dialog)
    await tab.press('View Task tree')
    await page.getByRole('switch', { name: 'Use the task tree' }).click()
    await page.getByRole('switch', { name: 'Use the task tree', checked: true }).waitFor()

    await page.getByRole('button', { name: 'New session' }).last().click()
    await tab.say('Plan it', [create(tasksOf(2)), say('Planned')])
    await tab.status('Waiting: Step 1.1')
  })
})
