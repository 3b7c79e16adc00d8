import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { wireText } from '../../scripts/dsh/index.ts'
import { call, create, done, drop, program, say, status, tasksOf, together, update } from '../../scripts/dsh/script.ts'
import { HALTED, jobsOn, opened, PHONE, REST, rowsIn } from './jobs.ts'
import { eventually, sharedSite } from './shared-site.ts'
import { held } from './site.ts'

const site = sharedSite({ enabled: true, autoContinue: true })
const { after, read, seen } = jobsOn(site)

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
    expect(await tab.dock.textContent()).toMatch(/^0\/2Lost [\d.]+K tokWorkingGoalTask 1Step 1\.1/)
    await tab.press('Show the current branch', tab.dock)
    const branch = tab.dock.getByRole('tree')
    await eventually(() => rowsIn(branch)).toEqual(['g1 active', 'g1.1 active', 'g1.1.1 current', 'g1.1.2 pending'])
    expect(await tab.page.locator('.statechart').count()).toBe(0)
    await tab.press('Statechart', tab.pane)
    const lit = (state) => tab.page.locator(`.statechart [data-state="${state}"][data-active]`).waitFor()
    await lit('open.executing.working')
    await tab.page.keyboard.press('Escape')

    second.release()
    await tab.status('Checkpoint: Task 1')
    await tab.sees('open.executing.checkpoint.gated', tab.pane)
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
    await tab.status("Pausing · until the model's response ends: Step 1.1")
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

  it('says that a subagent works, and does not say Paused until it has ended', async () => {
    const tab = await site.open()
    const child = held(say('The child is done'))
    const ofParent = [
      create(tasksOf(1)),
      call('subagent', { description: 'Look', prompt: 'Look', run_in_background: true }),
    ]
    let parent
    const reply = (request) =>
      request.sessionId === (parent ??= request.sessionId)
        ? (ofParent.shift() ?? say('Meanwhile'))
        : child.turn(request)
    await tab.say('Do the job', Array(6).fill(reply))
    await child.asked
    await tab.status('Working · in a subagent: Step 1.1')
    await tab.press('Pause', tab.dock)
    await tab.status('Pausing · a subagent is still working: Step 1.1')
    child.release()
    await tab.status('Paused: Step 1.1')
  })

  it('keeps the reason and every part of the path readable, with long titles and on a phone', async () => {
    const long = (name) => `${name} ${'of a rather long and winding piece of work '.repeat(2)}`.slice(0, 80)
    const tab = await after([
      create([{ title: long('Task'), steps: [{ title: long('Step') }] }], { title: long('Goal') }),
    ])
    const widths = () =>
      tab.dock.locator('.tt-dock-path > *').evaluateAll((parts) => parts.map((part) => part.clientWidth))
    async function expectReadable(least) {
      await eventually(async () => (await widths()).map((width, depth) => width >= least[depth])).toEqual([
        true,
        true,
        true,
      ])
      const why = tab.dock.getByText('the model made no tool call', { exact: true })
      expect(
        await why.evaluate((reason) => [reason.clientWidth > 100, reason.scrollWidth - reason.clientWidth]),
      ).toEqual([true, 0])
      expect(await tab.dock.evaluate((dock) => dock.scrollWidth - dock.clientWidth)).toBe(0)
    }
    await expectReadable([120, 120, 280])
    await tab.page.setViewportSize(PHONE)
    await eventually(widths).toContain(0)
    await expectReadable([0, 60, 140])

    await tab.page.setViewportSize({ width: 1280, height: 800 })
    for (const line of ['g1 Repair the checkout', 'g1.1 Tests', 'g1.1.1 Add a test for each fix']) {
      await tab.say(`/task-tree rename ${line}`)
      await tab.sees(line.replace(/^\S+ /, ''), tab.dock)
    }
    const cuts = (parts) => parts.map((part) => part.scrollWidth - part.clientWidth)
    await eventually(() => tab.dock.locator('.tt-dock-path > *').evaluateAll(cuts)).toEqual([0, 0, 0])
  })

  it("offers a new session the folder's unfinished plan, and shows replies until there is a transcript", async () => {
    await after([create(tasksOf(2), { title: 'Left over' }), done('g1.1.1')])
    await site.rest()
    const tab = await site.open()
    await tab.status('Unfinished plan: Left over')
    await tab.say('/task-tree drop g7')
    await tab.sees('g7', tab.page.getByRole('alert'))
    await tab.press('Continue', tab.dock)
    await tab.sees(/^Took over goal g1 "Left over"/, tab.page.getByRole('status'))
    await tab.status('Waiting: Step 1.2')
    site.model.play(REST)
    await tab.press('Resume', tab.dock)
    await tab.dock.and(tab.page.locator('[data-held]')).waitFor()
    await tab.page.locator('.tt-dock-reply').waitFor({ state: 'detached' })
    expect(seen()).toContain('Step 1.2')
  })

  it('says so while its plan may be out of date, and catches up by itself', async () => {
    const tab = await after([create(tasksOf(2))])
    await tab.page.route('**/task-tree/outline', (route) => route.fulfill({ body: 'not the host' }))
    await tab.say('/task-tree drop g1.1.1')
    await tab.sees('this may be out of date', tab.dock)
    await tab.page.unrouteAll()
    await tab.status(`${HALTED}: Step 1.2`)
    expect(await tab.dock.getByText('this may be out of date').count()).toBe(0)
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
    const open = (name) => opened(tab, name)
    await tab.line(/^Folded g1\.1\.1/)
    const fold = await open(/^Folded g1\.1\.1 Step 1\.1 [\d.]+K → \d+ tok$/)
    await eventually(() => fold.innerText()).toMatch(
      /Left the context: 6 messages\s+read c\.log\s[^]*Stayed[^]*The cause/,
    )
    await tab.sees(/read stale-0\.log/, await open(/^Trimmed [\d.]+K → \d+ tok$/))
    await tab.sees('Step 1.2', (await open('Create plan Goal')).getByRole('listitem'))
    await tab.sees('"id":"g1.1.2"', await open(/^Finish .* Refused$/))
    await tab.sees('g1.1.2 [current]', await open('View plan'))
  })

  it("lists in a parent's fold its children's results, and a refused call as refused", async () => {
    const steps = [read('h'), done('g1.1.1', 'First finding'), read('i'), done('g1.1.2', 'Second finding')]
    const tab = await after([create(tasksOf(2, 0)), ...steps, read('gated'), done('g1.1', 'In sum')])
    const gone = (await opened(tab, /^Folded g1\.1 Task 1/)).getByRole('listitem')
    await tab.sees('First finding', gone)
    await tab.sees('Second finding', gone)
    expect(await gone.filter({ hasText: 'read gated.log' }).textContent()).toBe('read gated.logRefused')
  })

  it('shows what trimming saved without a plan, and all of a trim in a stored session', async () => {
    const tab = await site.open()
    const small = Array.from({ length: 5 }, (_, n) =>
      together(...'a b c d e f g'.split(' ').map((m) => call('glob', { pattern: `${n}${m}*` }))),
    )
    const large = Array.from({ length: 32 }, (_, index) => read(`loose-${index}`))
    await tab.say('Look around', [...small, ...large, say('Seen it all')])
    await tab.sees('Seen it all')
    await site.restart()
    await tab.page.reload()
    await tab.status('Context trimmed')
    const saved = await tab.dock.getByText(/^Saved [\d.]+K tok$/).textContent()
    const gone = (await opened(tab, /^Trimmed/)).getByRole('listitem')
    await eventually(() => gone.filter({ hasText: /^glob / }).count()).toBe(35)
    await tab.show('Task tree')
    await tab.sees(saved, tab.page.getByRole('region', { name: 'Tokens per request' }))
  })

  it('puts the cause of a refused import first, and opens every reply', async () => {
    writeFileSync(join(site.home.workspace, 'unclear.md'), '# Plan\n\n- [ ] One\n- [?] Two\n')
    const tab = await after([create(tasksOf(1))])
    await tab.say('/task-tree import unclear.md')
    await tab.sees(/File: .*unclear\.md$/, await opened(tab, /^task-tree Line 4: The mark in this box is unclear/))
    await tab.say('/task-tree rename g1.1 Other')
    await tab.sees(/^Renamed g1\.1\. .* request\.$/, (await opened(tab, /^task-tree Renamed/)).getByRole('definition'))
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
    await tab.dock.getByText(html).first().click()
    await tab.sees(html, tab.dock.getByRole('tree'))
    await expectNothingForged()
    await tab.show('Task tree')
    await tab.page.getByRole('searchbox').fill('<img $&')
    await tab.sees('Matches: 3')
    await tab.sees(html, tab.pane)
    await tab.press('Drop', tab.pane)
    await tab.sees(html, tab.page.getByRole('dialog'))
    await expectNothingForged()
  })
})

describe('the page', () => {
  it('speaks Chinese, is dark with its host, and fits a narrow window', async () => {
    const options = { locale: 'zh-CN', colorScheme: 'dark', viewport: PHONE }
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

  it('alone is answered: a request from another origin gets no plan', async () => {
    const tab = await site.open()
    const asked = tab.page.waitForRequest('**/task-tree/outline')
    await tab.page.reload()
    const request = await asked
    const statusFrom = async (origin) =>
      (await tab.page.request.fetch(request, { headers: { origin, 'content-type': 'application/json' } })).status()
    expect([await statusFrom(new URL(site.web.url).origin), await statusFrom('http://other.invalid')]).toEqual([
      200, 403,
    ])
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

    await site.restart('SIGKILL', async () => {
      await tab.press('Pause', tab.dock)
      await tab.sees('The command did not run', tab.dock.getByRole('alert'))
    })
    for (const each of [tab, second]) await each.status('Waiting: Step 1.3')
    await tab.dock.getByRole('alert').waitFor({ state: 'detached' })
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
