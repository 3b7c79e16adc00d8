import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, describe, expect, it } from 'vitest'
import { DSH, packPlugin, ROOT, succeeded } from '../../scripts/dsh/index.ts'
import { say } from '../../scripts/dsh/script.ts'
import { PLUGIN } from '../../src/protocol/contract.ts'
import { eventually, sharedSite } from './shared-site.ts'

const ON = '- id: task-tree\n  config:\n    enabled: true\n'

const site = sharedSite()
const profileFile = () => join(site.home.profileFolder, 'cordis.patch.yml')
const homeFile = () => join(site.home.path, 'cordis.patch.yml')
const write = (yaml) => writeFileSync(profileFile(), yaml)
const alertsIn = (settings) => eventually(() => settings.getByRole('alert').allTextContents())
const valueIn = (settings, key) =>
  eventually(() => settings.getByRole('row', { name: key }).getByRole('cell').textContent())
const stateIn = (settings) => eventually(() => settings.locator('.tt-switch').getAttribute('data-state'))

async function startWith(yaml, config?) {
  await site.web.stop()
  write(yaml)
  site.config = config
  await site.serve()
}

afterEach(() => rmSync(homeFile(), { force: true }))

describe('the settings page', () => {
  it("shows the settings in force after the README's steps, and what keeps an edit from working", async () => {
    const [, row] = /```yaml\n(.*?)```/s.exec(readFileSync(join(ROOT, 'README.md'), 'utf8'))!
    const settings = await (await site.open()).settings()
    await stateIn(settings).toBe('off')
    // DSH may print its address before it watches the file, so the first edit waits until the page is up.
    write(row)
    await stateIn(settings).toBe('on')
    await valueIn(settings, 'autoContinue').toBe('false')
    expect(await settings.innerText()).toContain('From $DSH_HOME/profiles/web/cordis.patch.yml')

    write(`${row}    autoContinue: true\n    maxAutoRounds: !!js 1 + 1\n    rootDir: /private/plans\n`)
    await valueIn(settings, 'autoContinue').toBe('true')
    await valueIn(settings, 'maxAutoRounds').toBe('2')
    await alertsIn(settings).toEqual([])
    const served = await settings.page().evaluate('fetch("/").then((page) => page.text())')
    for (const path of ['/private/plans', site.home.path]) expect(served).not.toContain(encodeURIComponent(path))

    write(`${row}    autocontinue: true\n  checkpointGate: false\n`)
    await alertsIn(settings).toEqual([
      expect.stringMatching(/^“autocontinue” in .*web\/cordis.patch.yml is ignored, because there is no such setting/),
      expect.stringMatching(/^“checkpointGate” .* not indented under config/),
    ])
    await valueIn(settings, 'autoContinue').toBe('false')
    await site.web.printed(/"autocontinue" in the task-tree row is ignored/)

    write(`[]\n${row}`)
    await alertsIn(settings).toEqual([expect.stringMatching(/^DSH cannot read .* no \[\] is left/)])

    write(row.replace('true', 'yes'))
    await alertsIn(settings).toContainEqual(expect.stringMatching(/^“enabled” .* has a value that it cannot take/))

    write(row)
    await alertsIn(settings).toEqual([])
    writeFileSync(homeFile(), row.replace('true', 'false'))
    await alertsIn(settings).toEqual([expect.stringMatching(/^\$DSH_HOME\/cordis.patch.yml .* overrules the profile/)])
    await stateIn(settings).toBe('off')
  })

  it.each([
    ['en-US', 'light', /^DSH was started with --patch overlay-\d+\.yml, which overrules the profile/],
    ['zh-CN', 'dark', /^DSH 启动时带有 --patch overlay-\d+\.yml/],
  ])('in %s and %s names an overlay that overrules the profile, also at 390 px', async (locale, colorScheme, text) => {
    if (!site.config) await startWith(`${ON}    autoContinue: true\n`, { enabled: true })
    const tab = await site.open({ locale, colorScheme })
    const settings = await tab.settings()
    await alertsIn(settings).toEqual([expect.stringMatching(text)])
    await valueIn(settings, 'autoContinue').toBe('false')
    expect(await settings.getByRole('switch', { disabled: false }).count()).toBe(0)
    await tab.page.setViewportSize({ width: 390, height: 800 })
    await eventually(() => settings.evaluate((page) => page.scrollWidth - page.clientWidth)).toBe(0)
    await eventually(() => settings.evaluate((page) => page.clientWidth)).toBeGreaterThan(280)
  })

  it('does not say On after `disabled: true`', async () => {
    await startWith(ON)
    const tab = await site.open()
    const settings = await tab.settings()
    await stateIn(settings).toBe('on')
    write(`${ON}  disabled: true\n`)
    // DSH 0.2 takes a plugin's pages away with it.
    if (DSH.format >= 4) await settings.waitFor({ state: 'detached' })
    else await tab.sees('disabled: true', settings.getByRole('status'))
    write(ON)
    if (DSH.format >= 4) await tab.press('Task tree', tab.page.getByRole('dialog'))
    await stateIn(settings).toBe('on')
  })
})

it('leaves a page that loads and works when the plugin is removed while dsh runs, and is back after an update', async () => {
  await startWith(ON)
  const tab = await site.open()
  await tab.say('Hello', [say('Before the removal')])
  await tab.sees('Before the removal')
  const settings = await tab.settings()
  await succeeded(site.home.plugin('remove', PLUGIN))
  // DSH 0.2 unloads a removed plugin by itself.
  if (DSH.format >= 4) await stateIn(settings).toBe('unloaded')
  else await alertsIn(settings).toEqual([expect.stringContaining('until you restart DSH')])
  await tab.page.reload()
  await tab.sees('Before the removal')
  await tab.say('Still there?', [say('After the removal')])
  await tab.sees('After the removal')

  await succeeded(site.home.plugin('add', await packPlugin(), '--prefer-offline'))
  await site.rest()
  await site.restart()
  const updated = await (await site.open()).settings()
  await stateIn(updated).toBe('on')
  await alertsIn(updated).toEqual([])
})
