import { appendFileSync, cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { publint } from 'publint'
import { describe, expect, it } from 'vitest'
import { packPlugin, ROOT, start, succeeded } from '../../scripts/dsh/index.ts'
import { PLUGIN } from '../../src/protocol/contract.ts'
import { DISABLED } from '../../src/text/command.ts'
import { scratchFolder } from '../support/scenario.ts'
import { call, say } from '../../scripts/dsh/script.ts'
import { allowForInstalls, converse, expectFold, ONE_FOLD, ownHome, read, run, workspace } from './support.ts'

allowForInstalls()

const outputOf = async (command, args, cwd = ROOT) => (await succeeded(start(command, args, { cwd }))).stdout
const shippedOverlay = (home) => ['--patch', join(home.profileFolder, 'node_modules', PLUGIN, 'enable.patch.yml')]

/** The working tree as one commit of a new repository. */
async function repository() {
  const folder = scratchFolder()
  const files = await outputOf('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'])
  for (const file of files.split('\0').filter((name) => name && existsSync(join(ROOT, name))))
    cpSync(join(ROOT, file), join(folder, file))
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgsign=false']
  for (const args of [['init'], ['add', '.'], ['commit', '--no-verify', '-m', 'Working tree']])
    await outputOf('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], folder)
  return folder
}

describe('the tarball', () => {
  it('holds only what users need', async () => {
    const files = (await outputOf('tar', ['-tzf', await packPlugin()])).trim().split(/\r?\n/)
    const needed =
      /^package\/(package\.json|LICENSE|README(\.\w+)?\.md|\w+\.patch\.yml|meta\/\w+\.(json|svg)|lib\/.+\.(c?js|d\.ts|html|css|txt))$/
    expect(files.filter((file) => !needed.test(file) || /\/(test|scripts)\//.test(file))).toEqual([])
    for (const file of ['LICENSE', 'cordis.patch.yml', 'enable.patch.yml']) expect(files).toContain(`package/${file}`)
  })

  it('passes publint', async () => {
    const tarball = new Uint8Array(readFileSync(await packPlugin())).buffer
    expect((await publint({ pack: { tarball }, level: 'warning', strict: true })).messages).toEqual([])
  })
})

describe('dsh plugin add', () => {
  it('installs a tarball, which folds once the shipped overlay turns it on', async () => {
    const home = await ownHome()
    await expectFold(home, shippedOverlay(home))
  })

  it('installs a git URL once its build is allowed', async () => {
    const [home, folder] = await Promise.all([ownHome({ plugin: false }), repository()])
    const url = `git+${pathToFileURL(folder).href}`
    const refused = await home.plugin('add', url).ended
    expect(refused.code).not.toBe(0)
    const key = `${PLUGIN}@${url}#${(await outputOf('git', ['rev-parse', 'HEAD'], folder)).trim()}`
    expect(refused.stdout).toContain(key)
    appendFileSync(join(home.profileFolder, 'pnpm-workspace.yaml'), `allowBuilds:\n  '${key}': true\n`)
    await succeeded(home.plugin('add', url))
    await expectFold(home, shippedOverlay(home))
  })
})

describe('an installed plugin', () => {
  it("is turned on by the profile's own patch file, as its command says", async () => {
    const home = await ownHome()
    const [advice, rows] = DISABLED.split('\n\n')
    const folder = /\((\$DSH_HOME.*?)\)/.exec(advice)![1].replace('$DSH_HOME', home.path)
    const file = join(folder.replace('<profile>', home.profile), /\S+\.yml/.exec(advice)![0])
    writeFileSync(file, readFileSync(file, 'utf8').replace('[]', rows))
    await expectFold(home)
  })

  it('changes no request while it is off', async () => {
    const home = await ownHome()
    const cwd = workspace()
    const script = [read('a'), call('tree_task_status'), read('b'), say('Done.')]
    async function sent() {
      const { requests } = await run(home, script, { config: undefined, cwd })
      expect(requests).toHaveLength(script.length)
      return JSON.stringify(requests).replaceAll(/"(call|session)-[\da-f-]+"/g, '"$1"')
    }
    const installed = await sent()
    await succeeded(home.plugin('remove', PLUGIN))
    expect(installed).toBe(await sent())
  })

  it('leaves sessions that open and continue after it is removed', async () => {
    const home = await ownHome()
    const cwd = workspace()
    const before = await run(home, [...ONE_FOLD, say('Stopping here.')], { cwd })
    const { sessionId, messages } = before.requests.at(-1)!
    await succeeded(home.plugin('remove', PLUGIN))
    const { requests, seen } = await converse(home, ['Go on.'], [read('b')], { config: undefined, cwd, sessionId })
    expect(requests.map((request) => request.sessionId)).toEqual([sessionId, sessionId])
    expect(JSON.stringify(requests[0].tools)).not.toContain('tree_task')
    expect(requests[0].messages.slice(1, messages.length)).toEqual(messages.slice(1))
    expect(seen).toContain('<<b>>')
  })
})
