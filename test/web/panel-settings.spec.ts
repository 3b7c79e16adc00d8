import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { DSH, ROOT } from '../../scripts/dsh/index.ts'
import { create, done, say, tasksOf } from '../../scripts/dsh/script.ts'
import { PLUGIN } from '../../src/protocol/contract.ts'
import { eventually, sharedSite } from './shared-site.ts'

const TAG = `meta[name="${PLUGIN}"]`

const site = sharedSite()
const offered = () => JSON.stringify(site.model.requests.at(-1)?.tools)

it.runIf(DSH.format < 4)(
  'says that the plugin is off, and follows the profile as its own instructions turn it on and off',
  async () => {
    const tab = await site.open()
    const { page } = tab
    await tab.say('Hello', [say('No plan here')])
    await tab.sees('No plan here')
    expect(offered()).not.toContain('tree_task_create')
    await tab.show('Task tree')
    await tab.sees('The task tree is switched off')

    const settings = await tab.settings()
    await tab.sees(/^Off$/, settings.getByRole('status'))
    await tab.press('Copy', settings)
    await tab.sees('Copied', settings)
    const yaml = await page.evaluate('navigator.clipboard.readText()')
    const file = (await settings.locator('figcaption code').textContent()).replace('$DSH_HOME', site.home.path)
    writeFileSync(file, readFileSync(file, 'utf8').replace('[]', yaml))
    await tab.sees(/^On$/, settings.getByRole('status'))
    await page.keyboard.press('Escape')

    await tab.say('Plan it', [create(tasksOf(2)), say('Planned')])
    await tab.status('Waiting: Step 1.1')
    await tab.row('g1.1.2').waitFor()
    expect(offered()).toContain('tree_task_create')
    expect(await tab.dock.getByRole('button', { name: 'Stop auto-continue' }).count()).toBe(0)

    writeFileSync(file, yaml.replace('autoContinue: false', 'autoContinue: true'))
    await tab.sees('autoContinue: true', await tab.settings())
    await page.keyboard.press('Escape')

    writeFileSync(file, yaml.replace('true', 'false'))
    await tab.sees('The task tree is switched off')
    expect(await tab.dock.count()).toBe(0)
  },
)

describe.runIf(DSH.format >= 4)('on a host whose settings can be written', () => {
  const file = () => join(site.home.profileFolder, 'cordis.patch.yml')
  const isOn = (place, name, checked) => place.getByRole('switch', { name, checked, exact: true }).waitFor()
  async function flip(place, name, on) {
    await place.getByRole('switch', { name, checked: !on, exact: true }).click()
    await isOn(place, name, on)
  }
  async function startWith(yaml, config?) {
    await site.web.stop()
    writeFileSync(file(), yaml)
    site.config = config
    await site.serve()
  }
  /** DSH Desktop's page does not come from the server whose pages the plugin tags. */
  async function openUntagged() {
    const tab = await site.open()
    await tab.page.addInitScript(
      `new MutationObserver(() => document.querySelector('${TAG}')?.remove()).observe(document, { childList: true, subtree: true })`,
    )
    await tab.page.route(new URL('/', site.web.url).href, (route) =>
      route.request().isNavigationRequest() ? route.continue() : route.fulfill({ body: '<!doctype html>' }),
    )
    await tab.page.reload()
    return tab
  }

  it('has switches that act at once, keep the plan and the other keys, and outlast a restart', async () => {
    await startWith('- id: task-tree\n  config:\n    maxAutoRounds: 1\n')
    const tab = await site.open()
    async function set(name, on) {
      await flip(await tab.settings(), name, on)
      await tab.page.keyboard.press('Escape')
    }
    await tab.say('Hello', [say('No plan here')])
    await tab.sees('No plan here')
    expect(offered()).not.toContain('tree_task_create')

    await set('Use the task tree', true)
    await tab.say('Plan it', [create(tasksOf(3)), say('Planned')])
    await tab.status('Waiting: Step 1.1')
    await set('Auto-continue', true)
    await tab.say('Go on', [done('g1.1.1'), say('Stopping'), done('g1.1.2'), say('Stopping again')])
    await tab.status(/^Halted · .*: Step 1\.3$/)
    await tab.sees('Stopping again')

    await set('Use the task tree', false)
    await tab.dock.waitFor({ state: 'detached' })
    await tab.say('And now?', [say('No tools now')])
    await tab.sees('No tools now')
    expect(offered()).not.toContain('tree_task_create')
    expect(readFileSync(file(), 'utf8')).toContain('maxAutoRounds: 1')

    await site.rest()
    await site.restart()
    const settings = await (await site.open()).settings()
    await isOn(settings, 'Use the task tree', false)
    await isOn(settings, 'Auto-continue', true)
  })

  it('follows an edit of the profile, also on a page that the plugin cannot tag, as in DSH Desktop', async () => {
    await startWith('[]')
    const tab = await openUntagged()
    const settings = await tab.settings()
    expect(await tab.page.locator(TAG).count()).toBe(0)
    await tab.sees(/^Off$/, settings.getByRole('status'))
    writeFileSync(file(), '- id: task-tree\n  config:\n    enabled: true\n')
    await tab.sees(/^On$/, settings.getByRole('status'))
    await isOn(settings, 'Use the task tree', true)
    expect(await settings.innerText()).not.toContain('profiles/web')
  })

  it('says why a switch stays put while an overlay sets the row, also on such a page', async () => {
    await startWith('[]', { enabled: true })
    const tab = await openUntagged()
    const settings = await tab.settings()
    await settings.getByRole('switch', { name: 'Use the task tree' }).click()
    await tab.sees('--patch overlay', settings.getByRole('alert'))
    await isOn(settings, 'Use the task tree', true)
  })

  it.each([
    ['en-US', 'Plugins', 'Task tree', 'Use the task tree'],
    ['zh-CN', '插件', '任务树', '使用任务树'],
  ])('in %s has a name, an icon and its switches on the Plugins page', async (locale, plugins, name, label) => {
    await startWith('[]')
    const tab = await site.open({ locale })
    await tab.press(plugins)
    const card = tab.page.getByRole('listitem').filter({ has: tab.page.getByText(name, { exact: true }) })
    await tab.sees(label, card)
    const icon = readFileSync(join(ROOT, 'meta/icon.svg'), 'base64')
    await eventually(() => card.locator('img').getAttribute('src')).toBe(`data:image/svg+xml;base64,${icon}`)
    await card.getByRole('button', { name }).click()
    await flip(tab.page, label, true)
    expect(readFileSync(file(), 'utf8')).toContain('enabled: true')
  })
})
