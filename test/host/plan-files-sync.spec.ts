import { chmodSync, lstatSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { call, done } from '../../scripts/dsh/script.ts'
import { sample } from '../support/plans.ts'
import { workspace } from '../support/workspace.ts'

const PLAN = '# Ship\n\n- [ ] Build [ ]  \n  - [ ] Code\n  - [ ] Test\n- [ ] Tell\n\n```\n- [ ] Code\n```'

async function imported(content, name = 'plan.md', typed = name) {
  const space = await workspace()
  const path = space.put(name, content)
  expect((await space.chat.command(`import ${typed}`)).kind).toBe('success')
  const sync = async () => (await space.chat.command('sync')).text.replace(path, 'PATH')
  return { ...space, path, sync, text: () => readFileSync(path, 'utf8') }
}

describe('sync', () => {
  it.each([
    ['LF', (text) => text],
    ['a BOM and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['mixed line ends', (text) => text.replace('\n', '\r').replace('Code\n', 'Code\r\n')],
  ])('changes only the marks of a file with %s, also after a restart', async (_, save) => {
    const { host, chat, sync, text, cwd } = await imported(save(PLAN))
    expect(await sync()).toBe('No mark needed changing in PATH.')
    await chat.say('Go.', [done('g1.1.1')])
    await chat.command('drop g1.2')
    await host.restart()
    expect(await sync()).toBe('Changed 2 marks in PATH.')
    expect(text()).toBe(save(PLAN.replace('[ ] Code', '[x] Code').replace('[ ] Tell', '[-] Tell')))
    expect(await sync()).toBe('No mark needed changing in PATH.')
    expect(readdirSync(cwd)).toEqual(['plan.md'])
  })

  it.each([
    ['【　】', '【x】'],
    ['[]', '[x]'],
    ['☐', '☑'],
    ['⬜', '✅'],
  ])('ticks %s as %s', async (open, ticked) => {
    const { chat, sync, text } = await imported(`# G\n1、${open} a\n2、${open} b`)
    await chat.command('done g1.1 Yes.')
    await sync()
    expect(text()).toBe(`# G\n1、${ticked} a\n2、${open} b`)
  })

  it('finds boxes that stood deeper than a step, and nodes that were reworded here', async () => {
    const { chat, sync, text } = await imported(sample('spec-kit.md'))
    await chat.say('Go.', [call('tree_task_update', { id: 'g1.2.2', title: 'Other' }), done('g1.2.2')])
    await sync()
    expect(text()).toBe(sample('spec-kit.md').replace('[ ] T003', '[x] T003'))
  })

  it('follows nodes that were moved, added and reopened', async () => {
    const { chat, sync, text } = await imported('# G\n- [x] A\n- [ ] B\n- [ ] C')
    for (const line of [
      'insert g1.2 New',
      'move g1.3 g1.4',
      'done g1.3 Yes.',
      'done g1.4 Yes.',
      'start g1.1 Wrong.',
      'sync',
    ])
      expect((await chat.command(line)).kind).toBe('success')
    expect(text()).toBe('# G\n- [ ] A\n- [ ] B\n- [x] C')
    expect(await sync()).toBe('No mark needed changing in PATH.')
  })

  it('writes no [-] into a file where that means begun', async () => {
    const { chat, sync, text } = await imported(sample('kiro.md'))
    await chat.command('done g1.2.1 Yes.')
    await chat.command('drop g1.2.2')
    expect(await sync()).toBe(
      'Changed 1 mark in PATH.\nDropped here, for which this kind of file has no mark: line 12.',
    )
    expect(text()).toBe(sample('kiro.md').replace('[-] 2.1', '[x] 2.1'))
  })

  it("changes only the statuses of task-master's file, in the tag that was imported", async () => {
    const tag = (first, second) =>
      `{ "tasks": [{"id": 1, "title": "é", "details": "\\"status\\": \\"x", "status" : "${first}"},\r\n {"id": 2, "status":"${second}", "title": "B"}] }`
    const file = (...statuses) =>
      `\ufeff{"master": ${tag('pending', 'pending')}, "api": ${tag(statuses[0], statuses[1])}}`
    const { chat, sync, text } = await imported(file('in-progress', 'pending'), 'tasks.json', 'tasks.json#api')
    await chat.command('done g1.1 Yes.')
    await chat.command('drop g1.2')
    await sync()
    expect(text()).toBe(file('done', 'cancelled'))
  })

  it("keeps new prose, and a tick of the person's own", async () => {
    const { chat, put, sync, text } = await imported(PLAN)
    const edited = PLAN.replace('\n\n', '\n\nA new line.\n\n').replace('[ ] Tell', '[x] Tell')
    put('plan.md', edited)
    await chat.command('done g1.1.1 Yes.')
    expect(await sync()).toContain('left as they are: line 8.')
    expect(text()).toBe(edited.replace('[ ] Code', '[x] Code'))
  })

  it.each([
    ['reworded', PLAN.replace('Test', 'Try'), 'Line 5'],
    ['added', PLAN.replace('- [ ] Tell', '- [ ] New\n- [ ] Tell'), 'Line 6'],
    ['moved', PLAN.replace('- [ ] Tell', '  - [ ] Tell'), 'Line 6'],
    ['removed', PLAN.replace('- [ ] Tell', ''), 'At its end'],
  ])('is refused if an item was %s', async (_, edited, place) => {
    const { chat, put, sync, text } = await imported(PLAN)
    await chat.command('done g1.1.1 Yes.')
    put('plan.md', edited)
    expect(await sync()).toMatch(new RegExp(`^The items of PATH are no longer .*${place}: `))
    expect(text()).toBe(edited)
  })

  it('writes through a link, and keeps the mode', async () => {
    const { chat, put, cwd } = await workspace()
    const path = put('real/plan.md', PLAN)
    chmodSync(path, 0o664)
    symlinkSync(path, join(cwd, 'link.md'))
    for (const line of ['import link.md', 'done g1.1.1 Yes.', 'sync']) await chat.command(line)
    expect(readFileSync(path, 'utf8')).toContain('[x] Code')
    expect([lstatSync(join(cwd, 'link.md')).isSymbolicLink(), statSync(path).mode & 0o777]).toEqual([true, 0o664])
  })

  it('says why there is nothing to write to', async () => {
    const { open, path, sync } = await imported('# G\n- a')
    expect(await sync()).toMatch(/^The imported file has no boxes/)
    rmSync(path)
    expect(await sync()).toMatch(/^Cannot read the file: .*\nFile: PATH/)
    expect((await (await open()).command('sync')).text).toMatch(/no record of an imported file/)
  })
})
