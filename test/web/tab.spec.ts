import { describe, expect, it } from 'vitest'
import { call, create, done, drop, plan, say, tasksOf, together, update } from '../../scripts/dsh/script.ts'
import { confirm, HALTED, jobsOn, opened, REST, rowsIn } from './jobs.ts'
import { eventually, sharedSite } from './shared-site.ts'
import { held } from './site.ts'

const site = sharedSite({ enabled: true, autoContinue: true })
const { after, read, seen } = jobsOn(site)

async function tabAfter(script) {
  const tab = await after(script)
  await tab.show('Task tree')
  await tab.tree.waitFor()
  return tab
}

const shows = (tab, ...rows) => eventually(() => rowsIn(tab.tree)).toEqual(rows)
const focused = (tab, part) => part.and(tab.page.locator(':focus')).waitFor()

describe('steering', () => {
  it('offers only what the machine accepts', async () => {
    const tab = await tabAfter([create(tasksOf(3, 0)), done('g1.1.1')])
    async function offers(id, labels) {
      await tab.row(id).click()
      await tab.sees(`${id} · `, tab.pane)
      const buttons = tab.pane.getByRole('group', { name: 'Moves' }).getByRole('button')
      await eventually(() => buttons.evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel).join(', '))).toBe(
        labels,
      )
    }
    await offers('g1', 'Wait, Drop, Add task, Rename')
    await offers('g1.1', 'Wait, Drop, Add step, Insert before, Rename, Move down')
    await offers('g1.1.1', 'Reopen')
    await offers('g1.1.2', 'Finish, Wait, Drop, Insert before, Rename, Move down')
    await offers('g1.1.3', 'Start now, Finish, Wait, Drop, Insert before, Rename, Move up')
  })

  it('adds, renames, drags, starts, waits and reopens by mouse, and the model hears of it', async () => {
    const tab = await tabAfter([create(tasksOf(0, 0, 0)), done('g1.1')])
    async function move(id, button, text?, submit = button) {
      await tab.row(id).click()
      await tab.sees(`${id} · `, tab.pane)
      await tab.press(button, tab.pane)
      if (text) await (await confirm(tab, submit, text)).waitFor({ state: 'detached' })
    }
    async function drag(id, target, side) {
      await tab.row(id).hover()
      await tab.page.mouse.down()
      await eventually(async () => (await tab.row(target).hover(), tab.row(target).getAttribute('data-drop'))).toBe(
        side,
      )
      await tab.page.mouse.up()
    }
    await move('g1', 'Add task', 'Fourth', 'Add')
    await move('g1.4', 'Rename', 'Changelog')
    await tab.sees('Changelog', tab.row('g1.4'))
    await drag('g1.4', 'g1.3', 'before')
    await shows(tab, 'g1 active', 'g1.1 finished', 'g1.2 current', 'g1.4 pending', 'g1.3 pending')
    await drag('g1.2', 'g1.3', 'after')
    await shows(tab, 'g1 active', 'g1.1 finished', 'g1.4 current', 'g1.3 pending', 'g1.2 interrupted')
    await move('g1.3', 'Start now')
    await tab.status(`${HALTED}: Task 3`)
    await move('g1.3', 'Wait', 'The vendor')
    await move('g1.1', 'Reopen', 'It broke again')
    await tab.sees('Task g1.1 · Current · Reopened', tab.pane)
    await tab.sees('result of g1.1;', tab.pane)
    expect(await tab.tree.locator('.tt-badge').allTextContents()).toEqual(['Reopened', 'Waiting'])
    await tab.say('Go on', [say('Heard'), ...REST])
    await eventually(seen).toContain('Go on')
    for (const words of ['Changelog', 'The vendor', 'It broke again']) expect(seen()).toContain(words)
  })

  it('does the same by keyboard alone', async () => {
    const tab = await tabAfter([create(tasksOf(0, 0, 0)), done('g1.1')])
    const { keyboard } = tab.page
    async function keys(...names) {
      for (const name of names) await keyboard.press(name)
    }
    async function answer(text, submit = 'Enter') {
      await focused(tab, tab.page.getByRole('dialog').getByRole('textbox'))
      await keys('ControlOrMeta+A')
      await keyboard.type(text)
      await keys(submit)
      await focused(tab, tab.tree)
    }
    await tab.page.getByRole('searchbox').focus()
    await keys('Tab', 'Tab', 'Tab', 'Home', 'a')
    await answer('Fourth')
    await tab.row('g1.4').waitFor()
    await keys('End', 'F2')
    await answer('Changelog')
    await tab.sees('Changelog', tab.row('g1.4'))
    await keys('Alt+ArrowUp', 'Alt+ArrowUp', 'Alt+ArrowUp', 'Alt+ArrowDown')
    await shows(tab, 'g1 active', 'g1.1 finished', 'g1.2 current', 'g1.4 interrupted', 'g1.3 pending')
    await keys('End', 's')
    await shows(tab, 'g1 active', 'g1.1 finished', 'g1.3 current', 'g1.2 interrupted', 'g1.4 interrupted')
    await keys('w')
    await answer('The vendor')
    await keys('Home', 'ArrowDown', 'w', 's')
    await answer('It broke again', 'ControlOrMeta+Enter')
    await shows(tab, 'g1 active', 'g1.1 current', 'g1.3 waiting', 'g1.2 interrupted', 'g1.4 interrupted')
  })

  it('adds, edits and removes notes', async () => {
    const tab = await tabAfter([create(tasksOf(1)), call('tree_task_note', { text: 'Use port 80' })])
    const notes = tab.page.getByRole('region', { name: 'Notes' })
    await tab.press('Edit note n1', notes)
    expect(await tab.page.getByRole('dialog').getByRole('textbox').inputValue()).toBe('Use port 80')
    await confirm(tab, 'Save', 'Use port 443')
    await focused(tab, notes.getByRole('button', { name: 'Add note' }))
    await tab.page.keyboard.press('Enter')
    await confirm(tab, 'Add note', 'n1 is the first host')
    await eventually(() => notes.getByRole('listitem').allTextContents()).toEqual([
      'n1Use port 443',
      'n2n1 is the first host',
    ])
    await tab.press('Remove note n1', notes)
    await confirm(tab, 'Remove')
    await eventually(() => notes.getByRole('listitem').allTextContents()).toEqual(['n2n1 is the first host'])
  })

  it('opens a dialog that is asked for before the closing of the last one is reported', async () => {
    const tab = await tabAfter([create(tasksOf(1)), call('tree_task_note', { text: 'Use port 80' })])
    const notes = tab.page.getByRole('region', { name: 'Notes' })
    await tab.press('Edit note n1', notes)
    await tab.page.getByRole('dialog').evaluate((dialog) => {
      dialog.close()
      dialog.ownerDocument.querySelector('.tt-notes button').click()
    })
    await confirm(tab, 'Add note', 'Second')
    await eventually(() => notes.getByRole('listitem').allTextContents()).toEqual(['n1Use port 80', 'n2Second'])
  })

  it('finishes, drops and resets after asking, and keeps typed text through Escape and a refusal', async () => {
    const tab = await site.open()
    const meanwhile = held(plan('g1.3', ['Late']))
    await tab.say('Do the job', [create(tasksOf(2, 1, 0)), meanwhile.turn, ...REST])
    await meanwhile.asked
    await tab.show('Task tree')
    await tab.row('g1.3').click()
    await tab.press('Finish', tab.pane)
    await tab.page.getByRole('dialog').getByRole('textbox').fill('Too early')
    await tab.page.keyboard.press('Escape')
    await tab.press('Finish', tab.pane)
    await tab.page.getByRole('dialog').waitFor()
    meanwhile.release()
    await tab.page.locator('.tt-dock[data-held]').waitFor()
    const dialog = await confirm(tab, 'Finish')
    await tab.sees('Open nodes: g1, g1.1, g1.1.1', dialog.getByRole('alert'))
    expect(await dialog.getByRole('textbox').inputValue()).toBe('Too early')
    await confirm(tab, 'Cancel')

    await tab.row('g1.1.1').click()
    await tab.press('Finish', tab.pane)
    await confirm(tab, 'Finish', 'Did it myself\nwith a second line')
    await tab.sees('Step g1.1.1 · Done · by you', tab.pane)
    await focused(tab, tab.tree)
    await tab.sees('with a second line', tab.pane)

    await tab.row('g1.2').click()
    await tab.press('Drop', tab.pane)
    await confirm(tab, 'Drop', 'Not needed')
    await tab.sees('Not needed', tab.row('g1.2'))

    await tab.press('Reset plan')
    await confirm(tab, 'Reset plan')
    await tab.dock.waitFor({ state: 'detached' })
    await tab.say('Start again', [create(tasksOf(0), { title: 'Second' }), ...REST])
    await tab.status(`${HALTED}: Task 1`)
    expect(seen()).toContain('Did it myself')
    await tab.sees('Earlier goal', tab.row('g1'))
    expect(await rowsIn(tab.tree)).toEqual(['g2 active', 'g2.1 current', 'g1 dropped'])
  })

  it('does not reset a goal that began while the dialog was open', async () => {
    const tab = await site.open()
    const meanwhile = held(drop('g1'))
    await tab.say('Do the job', [create(tasksOf(0)), meanwhile.turn, create(tasksOf(0), { title: 'Second' }), ...REST])
    await meanwhile.asked
    await tab.show('Task tree')
    await tab.press('Reset plan')
    meanwhile.release()
    await tab.page.locator('.tt-dock[data-held]').waitFor()
    const dialog = await confirm(tab, 'Reset plan')
    await tab.sees('"g1" is not the open goal, so nothing was reset. Open now: g2 "Second".', dialog.getByRole('alert'))
    await confirm(tab, 'Cancel')
    await shows(tab, 'g2 active', 'g2.1 current', 'g1 dropped')
  })
})

describe('the tab', () => {
  it("shows nodes in the plan's order, what was interrupted, and what is awaited", async () => {
    const tab = await after([
      create(tasksOf(0, 0)),
      plan('g1', ['Fix'], 'g1.1'),
      update('g1.2', { waitsFor: 'The vendor' }),
    ])
    await tab.show('Task tree')
    await eventually(() => rowsIn(tab.tree)).toEqual(['g1 active', 'g1.3 current', 'g1.1 interrupted', 'g1.2 waiting'])
    await tab.sees('Task g1.3 · Current', tab.pane)
    await tab.row('g1.2').click()
    await tab.sees('The vendor', tab.pane)
    await tab.say('Go on', [done('g1.3'), done('g1.1'), say('The rest waits')])
    await tab.status('Waiting · all that is left waits: Goal')
  })

  it('finds a word anywhere in a result, marks it, goes to it, and stays there', async () => {
    const result = `${'Long first line. '.repeat(12)}Zebra\nThe second line has a quokka.`
    const tab = await tabAfter([create(tasksOf(2, 1)), done('g1.1.1'), done('g1.1.2', result), done('g1.1')])
    const filter = tab.page.getByRole('searchbox', { name: 'Filter' })
    for (const [word, key] of [
      ['zebra', 'Enter'],
      ['QUOKKA', 'ArrowDown'],
    ]) {
      await tab.press('Go to current')
      await shows(tab, 'g1 active', 'g1.1 finished', 'g1.2 active', 'g1.2.1 current')
      await filter.fill(word)
      await filter.press(key)
      await focused(tab, tab.tree)
      await shows(tab, 'g1 active', 'g1.1 finished', 'g1.1.2 finished')
      await tab.sees('Step g1.1.2 · Done', tab.pane)
      for (const part of [tab.row('g1.1.2'), tab.pane]) await tab.sees(word, part.locator('mark'))
    }
    await filter.fill('quokka unicorn')
    await tab.sees('Nothing matches')
    await filter.fill('')
    await shows(
      tab,
      'g1 active',
      'g1.1 finished',
      'g1.1.1 finished',
      'g1.1.2 finished',
      'g1.2 active',
      'g1.2.1 current',
    )
    expect(await tab.tree.getAttribute('aria-activedescendant')).toBe(await tab.row('g1.1.2').getAttribute('id'))
  })

  it('shows a whole node as it changes, with all its files, and each node from its top', async () => {
    const tab = await site.open()
    const writes = Array.from({ length: 60 }, (_, n) => call('write', { file_path: `made/${n}.txt`, content: 'text' }))
    const touch = call('bash', { command: 'touch made/0.txt', description: 'Touch it' })
    const [revise, write] = [
      held(update('g1.1.1', { detail: 'First line\nNew last line' })),
      held(together(...writes, touch)),
    ]
    const tasks = [{ title: 'Task', steps: [{ title: 'Write', detail: 'First line\nOld last line' }] }]
    await tab.say('Do the job', [create(tasks), revise.turn, write.turn, ...REST])
    await revise.asked
    await tab.show('Task tree')
    await tab.sees('Old last line', tab.pane)
    revise.release()
    await tab.sees('New last line', tab.pane)
    write.release()
    await tab.sees('Changed files (60)', tab.pane)
    await tab.sees(writes.map((_, n) => `made/${n}.txt`).join(' '), tab.pane)
    await tab.sees('may have changed files that are not listed.', tab.pane)
    const side = tab.pane.locator('..')
    expect(await side.evaluate((box) => (box.scrollTo(0, 60), box.scrollTop))).toBe(60)
    await tab.row('g1.1').click()
    await tab.sees('Task g1.1 · In progress', tab.pane)
    await tab.sees('Changed files (60)', tab.pane)
    expect(await side.evaluate((box) => box.scrollTop)).toBe(0)
  })

  it('charts a short job as the loss that stats calls it, on a scale', async () => {
    const tab = await after([create(tasksOf(1, 0)), read('b'), done('g1.1.1'), done('g1.1')])
    await tab.say('/task-tree stats')
    const [, lost] = /requests: lost ([\d,]+)\./.exec(await (await opened(tab, /^task-tree Context now/)).innerText())!
    await tab.show('Task tree')
    const chart = tab.page.getByRole('region', { name: 'Tokens per request' })
    const figures = [chart, tab.dock].map((part) => part.getByText(/^Lost [\d.]+K tok$/))
    for (const figure of figures) expect(await figure.getAttribute('title')).toContain(`Lost ${lost} tok`)
    async function areaOf(band) {
      const boxes = (await chart.locator(`path[data-series=${band}]`).getAttribute('d')).matchAll(
        /M(\S+) (\S+?)H(\S+?)V(\S+?)H/g,
      )
      return boxes.reduce((sum, [, left, bottom, right, top]) => sum + (right - left) * (top - bottom), 0)
    }
    expect(((await areaOf('lost')) - (await areaOf('saved'))).toLocaleString('en-US')).toBe(lost)
    expect(await chart.locator('.tt-scale').allInnerTexts()).toEqual([
      expect.stringMatching(/^\d+K\s[\d.]+K\s0$/),
      '1\n6',
    ])
    await chart.getByRole('img').hover({ position: { x: 2, y: 20 } })
    await tab.sees(/^Request 1: [\d.]+K sent, 0 without the plugin$/, chart)
  })

  it('fetches the plan less often than it moves in a burst, and is pushed none of it', async () => {
    const tab = await site.open()
    const burst = held(together(...Array.from({ length: 160 }, (_, n) => done(`g1.1.${n + 1}`))))
    await tab.say('Do the job', [create(tasksOf(498, 499)), burst.turn, ...REST])
    await burst.asked
    await tab.show('Task tree')
    let fetched = 0
    tab.page.on('request', (request) => (fetched += Number(request.url().endsWith('/task-tree/outline'))))
    const sizes: number[] = []
    tab.page.on('websocket', (socket) =>
      socket.on('framereceived', ({ payload }) => payload.includes('taskTreeRun') && sizes.push(payload.length)),
    )
    await tab.page.reload()
    await tab.status('Working: Step 1.1')
    await tab.show('Task tree')
    sizes.length = 0
    burst.release()
    await tab.sees('Step g1.1.161 · Current', tab.pane)
    expect(fetched).toBeGreaterThan(1)
    expect(fetched).toBeLessThan(160)
    expect(sizes.length).toBeGreaterThan(0)
    expect(Math.max(...sizes)).toBeLessThan(2000)
  })

  it('draws only the rows in view of 1,000, and follows the current node unless the person scrolled away', async () => {
    const tab = await site.open()
    const [far, further] = [held(drop('g1.1')), held(done('g1.2.1'))]
    await tab.say('Do the job', [
      create(tasksOf(498, 499)),
      ...Array.from({ length: 30 }, (_, n) => done(`g1.1.${n + 1}`)),
      far.turn,
      further.turn,
      ...REST,
    ])
    await tab.show('Task tree')
    await far.asked
    const isInView = async (id) => {
      const [box, row] = [await tab.tree.boundingBox(), await tab.row(id).boundingBox()]
      return row.y >= box.y && row.y < box.y + box.height
    }
    await tab.status('Working: Step 1.31')
    await eventually(() => isInView('g1.1.31')).toBe(true)
    expect((await rowsIn(tab.tree)).length).toBeLessThan(60)
    far.release()
    await eventually(() => isInView('g1.2.1')).toBe(true)

    await tab.tree.evaluate((tree) => tree.scrollTo(0, tree.scrollHeight))
    await tab.row('g1.2.499').waitFor()
    further.release()
    await tab.status(`${HALTED}: Step 2.2`)
    expect(await isInView('g1.2.499')).toBe(true)
    await tab.press('Go to current')
    await eventually(() => isInView('g1.2.2')).toBe(true)
  })
})
