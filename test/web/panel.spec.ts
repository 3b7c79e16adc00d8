import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { wireText } from '../../scripts/dsh/index.ts'
import { call, create, done, drop, program, say, status, plan, tasksOf, update } from '../../scripts/dsh/script.ts'
import { eventually, sharedSite } from './shared-site.ts'
import { held } from './site.ts'

const site = sharedSite({ enabled: true, autoContinue: true })

/** Two answers in a row: auto-continue sends one round after the first, and halts after the second. */
const REST = [say('That is all for now'), say('I am waiting for you')]
const HALTED = 'Halted · the model made no tool call'

const seen = () => wireText(site.model.requests.at(-1)!)

/** A call that reads a file of about 2,000 tokens, which begins `<<tag>>`. */
function read(tag) {
  writeFileSync(join(site.home.workspace, `${tag}.log`), `<<${tag}>>\n${'a line of filler text\n'.repeat(300)}`)
  return call('read', { file_path: `${tag}.log` })
}

/** A tab on a new session, in which the model has played `script` and come to rest. */
async function after(script, options?) {
  const tab = await site.open(options)
  await tab.say('Do the job', [...script, ...REST])
  await tab.sees('I am waiting for you')
  await tab.dock.and(tab.page.locator('[data-held]')).waitFor()
  return tab
}

/** The rows that are drawn, each as its id and phase. */
const rowsIn = (tree) =>
  tree
    .getByRole('treeitem')
    .evaluateAll((rows) => rows.map((row) => `${row.querySelector('.tt-id').textContent} ${row.dataset.phase}`))

async function confirm(tab, button, text?) {
  const dialog = tab.page.getByRole('dialog')
  if (text) await dialog.getByRole('textbox').fill(text)
  await tab.press(button, dialog)
  return dialog
}

describe('the dock', () => {
  it('takes no space without a plan, and then follows the plan to its end', async () => {
    const tab = await site.open()
    const [first, second, third] = [held(create(tasksOf(2))), held(done('g1.1.1')), held(done('g1.1'))]
    await tab.say('Do the job', [first.turn, read('a'), second.turn, done('g1.1.2'), third.turn, done('g1')])
    await first.asked
    await tab.show('Task tree')
    await tab.sees('No plan yet')
    expect(await tab.dock.count()).toBe(0)

    first.release()
    await tab.status('Working: Step 1.1')
    await tab.dock.getByRole('button', { name: /Goal.*Task 1.*Step 1\.1 0 of 2 done Cost [\d.]+K tok/ }).click()
    const branch = tab.dock.getByRole('tree')
    await eventually(() => rowsIn(branch)).toEqual(['g1 active', 'g1.1 active', 'g1.1.1 current', 'g1.1.2 pending'])
    const lit = (state) => tab.page.locator(`.statechart [data-state="${state}"][data-active]`).waitFor()
    await lit('open.executing.working')

    second.release()
    await tab.status('Checkpoint: Task 1')
    await lit('open.executing.checkpoint.gated')
    third.release()
    await tab.status('Done: Goal')
    await eventually(() => rowsIn(tab.tree)).toEqual(['g1 finished', 'g1.1 finished'])
  })

  it('pauses after the running call, resumes, and stops auto-continue', async () => {
    const tab = await site.open()
    const [running, resumed] = [held(done('g1.1.1')), held(say('Out of ideas'))]
    await tab.say('Do the job', [create(tasksOf(3)), running.turn, resumed.turn])
    await running.asked
    await tab.press('Pause', tab.dock)
    await tab.status('Pausing · after the running tool: Step 1.1')
    const requests = site.model.requests.length
    running.release()
    await tab.status('Paused: Step 1.2')
    expect(site.model.requests).toHaveLength(requests)

    await tab.press('Resume', tab.dock)
    await resumed.asked
    await tab.status('Working: Step 1.2')
    await tab.press('Stop auto-continue', tab.dock)
    await tab.status('Working · no automatic rounds: Step 1.2')
    resumed.release()
    await tab.status('Stopped · no automatic rounds: Step 1.2')
    expect(site.model.requests).toHaveLength(requests + 1)
  })

  it("follows DSH's own Stop button before the model has begun to answer, and resumes", async () => {
    const tab = await site.open()
    const [silent, resumed] = [held(say('Never sent')), held(say('Back at work'))]
    await tab.say('Do the job', [create(tasksOf(2)), silent.turn, resumed.turn])
    await silent.asked
    await tab.press('Stop generating')
    await tab.dock.and(tab.page.locator('[data-held]')).waitFor()
    await tab.press('Resume', tab.dock)
    await resumed.asked
    resumed.release()
    await tab.status(`${HALTED}: Step 1.1`)
  })

  it('says so when a command does not reach the host', async () => {
    const tab = await after([create(tasksOf(1))])
    await tab.page.route('**/api/commands/execute', (route) => route.fulfill({ body: 'not the host' }), { times: 1 })
    await tab.press('Pause', tab.dock)
    await tab.sees('The command did not run', tab.dock.getByRole('alert'))
    await tab.press('Pause', tab.dock)
    await tab.status('Paused: Step 1.1')
    expect(await tab.dock.getByRole('alert').count()).toBe(0)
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

  it('finishes, drops and resets after asking, and shows a refusal without losing the typed text', async () => {
    const tab = await after([create(tasksOf(2, 1, 0))])
    await tab.show('Task tree')
    await tab.row('g1.1').click()
    await tab.press('Finish', tab.pane)
    const dialog = await confirm(tab, 'Finish', 'Too early')
    await tab.sees('Open nodes: g1, g1.1, g1.1.1', dialog.getByRole('alert'))
    expect(await dialog.getByRole('textbox').inputValue()).toBe('Too early')
    await confirm(tab, 'Cancel')

    await tab.row('g1.1.1').click()
    await tab.press('Finish', tab.pane)
    await confirm(tab, 'Finish', 'Did it myself\nwith a second line')
    await tab.sees('Step g1.1.1 · Done · by you', tab.pane)
    await tab.tree.and(tab.page.locator(':focus')).waitFor()
    await tab.press('Show in full', tab.pane)
    await tab.sees('with a second line', tab.pane)

    await tab.row('g1.2').click()
    await tab.press('Drop', tab.pane)
    await confirm(tab, 'Drop', 'Not needed')
    await tab.sees('Not needed', tab.row('g1.2'))
    await tab.press('Reset plan')
    await tab.page.keyboard.press('Escape')
    await eventually(() => rowsIn(tab.tree)).toEqual([
      'g1 active',
      'g1.1 active',
      'g1.1.1 finished',
      'g1.1.2 current',
      'g1.2 dropped',
      'g1.3 pending',
    ])

    await tab.press('Reset plan')
    await confirm(tab, 'Reset plan')
    await tab.dock.waitFor({ state: 'detached' })
    await tab.say('Start again', [create(tasksOf(0), { title: 'Second' }), ...REST])
    await tab.status(`${HALTED}: Task 1`)
    expect(seen()).toContain('Did it myself')
    await tab.sees('Earlier goal', tab.row('g1'))
    expect(await rowsIn(tab.tree)).toEqual(['g2 active', 'g2.1 current', 'g1 dropped'])
  })

  it('shows whole results, changed files and the chart, and can be filtered and used by keyboard', async () => {
    const write = call('write', { file_path: join(site.home.workspace, 'made.txt'), content: 'text' })
    const first = [read('b'), write, done('g1.1.1', 'First line\nLast line'), done('g1.1')]
    const tab = await after([create(tasksOf(1, 1)), ...first])
    await tab.show('Task tree')
    await tab.sees('Step g1.2.1 · Current', tab.pane)
    await tab.tree.focus()
    for (const key of ['Home', 'ArrowDown', 'ArrowRight', 'ArrowRight']) await tab.page.keyboard.press(key)
    await tab.sees('Last line', tab.pane)
    await tab.sees(/^made\.txt$/, tab.pane)
    expect(await tab.tree.getAttribute('aria-activedescendant')).toBe(await tab.row('g1.1.1').getAttribute('id'))

    const chart = await tab.page.getByRole('img', { name: /^Over 7 requests/ }).getAttribute('aria-label')
    const [context, unfolded] = chart.match(/\d+,\d+/g).map((figure) => Number(figure.replace(',', '')))
    expect(unfolded - context).toBeGreaterThan(1500)

    await tab.page.getByRole('searchbox', { name: 'Filter' }).fill('made.TXT')
    await eventually(() => rowsIn(tab.tree)).toEqual(['g1 active', 'g1.1 finished', 'g1.1.1 finished'])
    await tab.press('Go to current')
    await eventually(() => rowsIn(tab.tree)).toEqual(['g1 active', 'g1.1 finished', 'g1.2 active', 'g1.2.1 current'])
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

describe('the transcript', () => {
  it('says what each fold and trim took and left, and has a card for each call', async () => {
    const stale = Array.from({ length: 24 }, (_, index) => read(`stale-${index}`))
    const tab = await after([
      create(tasksOf(2)),
      read('c'),
      done('g1.1.2'),
      done('g1.1.1', 'The cause'),
      status(),
      ...stale,
    ])
    const open = async (name) => {
      const button = await tab.line(name, { inGroup: true })
      await button.click()
      return button.locator('..')
    }
    await tab.line(/^Folded g1\.1\.1/)
    const fold = await open(/^Folded g1\.1\.1 Step 1\.1 [\d.]+K → \d+ tok$/)
    expect(await fold.innerText()).toMatch(/Left the context: 6 messages\s+read c\.log\s[^]*Stayed[^]*The cause/)
    await tab.sees(/read stale-0\.log/, await open(/^Trimmed [\d.]+K → \d+ tok$/))
    await tab.sees('Step 1.2', (await open('Create plan Goal')).getByRole('listitem'))
    await tab.sees('"id":"g1.1.2"', await open(/^Finish .* Refused$/))
    await tab.sees('g1.1.2 [current]', await open('View plan'))
  })

  it('says why the turn was ended, with nothing to open first', async () => {
    const tab = await site.open()
    await tab.say('Do the job', [create(tasksOf(1)), done('g1.1.1'), ...Array(5).fill(read('g'))])
    await tab.dock.and(tab.page.locator('[data-held]')).waitFor()
    const notice = tab.page.getByRole('button', { name: /in a row were refused at a checkpoint/ })
    await notice.waitFor()
    expect(await notice.count()).toBe(1)
  })
})

describe('text from the model', () => {
  it('stays text everywhere', async () => {
    const html = '<img src="/x.png" onerror="window.ran=1"><b id="forged">{id} $& {tokens}</b></svg></script>'
    const tasks = [html, { title: html, detail: html, check: html }]
    const tab = await after([
      create(tasks, { title: html }),
      read('d'),
      done('g1.1', html),
      update('g1', { detail: html }),
    ])
    const expectNothingForged = async () =>
      expect(await tab.page.evaluate('[window.ran, document.querySelector("#forged, img[onerror]")]')).toEqual([
        undefined,
        null,
      ])
    await tab.line(/^Create plan/, { inGroup: true })
    for (const line of await tab.page.locator('.tt-line > button').all()) await line.click()
    await tab.sees(html, tab.page.locator('.tt-line-body'))
    await tab.dock.getByRole('button', { name: html }).click()
    await tab.sees(html, tab.dock.getByRole('tree'))
    await expectNothingForged()
    await tab.show('Task tree')
    await tab.sees(html, tab.pane)
    await tab.press('Drop', tab.pane)
    await tab.sees(html, tab.page.getByRole('dialog'))
    await expectNothingForged()
  })
})

describe('the page', () => {
  it('speaks Chinese, is dark with its host, and fits a narrow window', async () => {
    const options = { locale: 'zh-CN', colorScheme: 'dark', viewport: { width: 420, height: 800 } }
    const tab = await after([create([{ title: '很长的标题'.repeat(30) }])], options)
    await tab.show('任务树')
    await tab.sees('任务 g1.1 · 当前', tab.pane)
    await tab.press('暂停', tab.dock)
    await tab.sees('已暂停', tab.dock)
    for (const part of [tab.dock, tab.tree, tab.pane])
      expect(await part.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0)
    const redOf = (part, property) =>
      part.evaluate((element, name) => Number(element.computedStyleMap().get(name).toString().match(/\d+/)), property)
    expect(await redOf(tab.dock, 'background-color')).toBeLessThan(80)
    expect(await redOf(tab.pane, 'color')).toBeGreaterThan(200)
  })

  it('gives a fork the tree as it was at that turn, and lets the two part', async () => {
    const tab = await site.open()
    await tab.say('Do the job', [create(tasksOf(3)), read('e'), done('g1.1.1'), say('One'), done('g1.1.2'), ...REST])
    await tab.status(`${HALTED}: Step 1.3`)
    const original = await site.visit(tab.page.context())
    await original.status(`${HALTED}: Step 1.3`)
    await tab.page.getByRole('button', { name: 'Branch into a new conversation' }).first().click()
    await tab.status('Waiting: Step 1.2')
    await tab.say('Another way', [drop('g1.1'), ...REST])
    await tab.status(`${HALTED}: Goal`)
    expect(seen()).toContain('result of g1.1.1;')
    expect(seen()).not.toContain('<<e>>')
    await original.status(`${HALTED}: Step 1.3`)
  })

  it('shows the same after a reload, in a second tab, and after the host is killed in mid-turn', async () => {
    const tab = await after([create(tasksOf(3)), read('f'), done('g1.1.1')])
    await tab.page.reload()
    await tab.status(`${HALTED}: Step 1.2`)
    await tab.line(/^Folded g1\.1\.1 Step 1\.1 [\d.]+K/)

    const second = await site.visit(tab.page.context())
    await second.press('Pause', second.dock)
    await tab.status('Paused: Step 1.2')
    const unanswered = held(say('Never sent'))
    await tab.say('Go on', [done('g1.1.2'), unanswered.turn])
    await unanswered.asked
    await second.status('Working: Step 1.3')

    await site.restart('SIGKILL')
    for (const each of [tab, second]) await each.status('Waiting: Step 1.3')
    site.model.play([done('g1.1.3'), ...REST])
    await tab.press('Resume', tab.dock)
    await second.status(`${HALTED}: Task 1`)
  })
})

describe('under a shipped preset', () => {
  const print = (tag) => (read(tag), call('bash', { command: `cat ${tag}.log` }))
  const asIs = (reply) => reply
  it.each([
    ['Standard mode', read, asIs, 'read'],
    ['PTC mode', read, program, 'run_code'],
    ['Minimal mode', print, asIs, 'bash'],
  ])('%s, work is folded, the gate holds and the run is continued', async (preset, look, wrap, tool) => {
    const tab = await site.open()
    await tab.choose(preset)
    const start = site.model.requests.length
    const [planning, work, finish, early] = [create(tasksOf(1, 0)), look('work'), done('g1.1.1'), look('early')].map(
      (reply) => wrap(reply),
    )
    await tab.say('Do the job', [planning, work, finish, early, say('Stopping'), wrap(done('g1.1')), ...REST])
    await tab.status(`${HALTED}: Task 2`)
    await tab.sees(preset, tab.page.locator('header'))

    const requests = site.model.requests.slice(start)
    const [, , worked, folded, refused, continued] = requests.map(wireText)
    expect(JSON.stringify(requests[0].tools)).toContain(`"name":"${tool}"`)
    expect(worked).toContain('<<work>>')
    expect(folded).not.toContain('<<work>>')
    expect(folded).toContain('result of g1.1.1;')
    expect(refused).toContain('Refused (checkpoint)')
    expect(refused).not.toContain('<<early>>')
    expect(continued).toContain('The plan has work left')
    await tab.line(/^Folded g1\.1\.1/)
    await tab.line('Finish g1.1 Task 1', { inGroup: true })
  })
})
