import { describe, expect, it } from 'vitest'
import { fromPerson, fromPlugin } from '../support/chat.ts'
import { messageText, ownMessagesIn, occurrences, requestText } from '../support/requests.ts'
import { scenario } from '../support/scenario.ts'
import { digests, edit, read, swept, tools } from '../support/sweep.ts'
import {
  call,
  create,
  done,
  drop,
  plan,
  program,
  recall,
  say,
  tasksOf,
  together,
  update,
  work,
} from '../../scripts/dsh/script.ts'

const summaries = (chat) => ownMessagesIn(chat.requests.at(-1), 'summary').map(messageText)

describe('a node fold', () => {
  it("takes a step's work out and leaves its result once", async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [create(tasksOf(2)), work('a'), done('g1.1.1')])
    expect(requestText(chat.requests[2])).toContain('<<a>>')
    expect(chat.seen).not.toContain('<<a>>')
    expect(occurrences(chat.seen, 'result of g1.1.1;')).toBe(1)
    expect(chat.endings).toEqual(['completed'])
  })

  it("keeps siblings' results until the task absorbs its steps and the goal its tasks", async () => {
    const { chat } = await scenario()
    const results = () => chat.seen.match(/(?<=result of )g[\d.]+/g)
    await chat.say('Start.', [
      work('before'),
      create(tasksOf(2, 0)),
      work('a'),
      done('g1.1.1'),
      work('b'),
      done('g1.1.2'),
    ])
    expect(results()).toEqual(['g1.1.1', 'g1.1.2'])
    await chat.say('On.', [done('g1.1'), work('c'), done('g1.2')])
    expect(results()).toEqual(['g1.1', 'g1.2'])
    expect(chat.seen).toContain('<<before>>')
    await chat.say('On.', [done('g1')])
    expect(results()).toEqual(['g1'])
    expect(chat.seen).not.toContain('<<')
  })

  it('names the changed files, the changes to the plan and what comes next', async () => {
    const { chat } = await scenario({ tools: { edit: () => 'edited' } })
    const tasks = [{ title: 'One' }, { title: 'Two', detail: 'Mind the index.' }]
    const edit = call('edit', { file_path: 'src/a.ts' })
    await chat.say('Start.', [
      create(tasks),
      work('a'),
      edit,
      plan('g1', ['Three']),
      update('g1', { detail: 'New.' }),
      done('g1.1'),
    ])
    expect(summaries(chat)).toMatchSnapshot()
  })

  it('shares one summary among the nodes that one response closes', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [create(tasksOf(1, 2)), work('a'), together(done('g1.1.1'), done('g1.1'), done('g1.2.1'))])
    expect(summaries(chat)).toHaveLength(1)
    expect(chat.seen.match(/(?<=result of )g[\d.]+/g)).toEqual(['g1.1', 'g1.2.1'])
    await chat.say('On.', [work('b'), done('g1.2.2'), done('g1.2')])
    expect(chat.seen.match(/(?<=result of )g[\d.]+/g)).toEqual(['g1.1', 'g1.2'])
  })

  it("keeps the results of a dropped node's finished children", async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [create(tasksOf(2, 0)), work('a'), done('g1.1.1'), work('b'), drop('g1.1', 'Wrong way.')])
    expect(summaries(chat)).toMatchSnapshot()
    await chat.say('New plan.', [work('c'), drop('g1'), create(tasksOf(0))])
    expect(chat.seen).not.toContain('<<')
    expect(occurrences(chat.seen, 'result of g1.1.1;')).toBe(1)
    expect(chat.replies.at(-1)).toContain('Created goal g2')
  })

  it("keeps a later node's drop in view when the work around it folds", async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [
      create(tasksOf(1, 0, 0)),
      work('a'),
      drop('g1.3', 'Out of scope.'),
      done('g1.1.1'),
      done('g1.1'),
    ])
    expect(chat.seen).not.toContain('<<a>>')
    expect(occurrences(chat.seen, 'Out of scope.')).toBe(1)
  })

  it('quotes a plan without the order to start a node that has closed since', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [together(create(tasksOf(0, 0)), work('a', 8000)), done('g1.1')])
    expect(chat.seen).toMatch(/your call of tree_task_create, kept whole[^]*Created goal g1/)
    expect(chat.seen.match(/Now: task \S+/g)).toEqual(['Now: task g1.2'])
  })

  it('names the files that were read in a part of the work that is far from the summary', async () => {
    const { chat } = await scenario({ tools: { read: () => 'The bucket tips at 0.254 mm. '.repeat(100) } })
    const interrupted = () => {
      chat.agent.steer(fromPerson('Build it.'))
      return call('read', { file_path: 'inbox/visit.txt' })
    }
    await chat.say('Read the report.', [interrupted, create(tasksOf(0)), work('a'), done('g1.1'), done('g1')])
    expect(chat.seen).not.toContain('0.254')
    expect(ownMessagesIn(chat.requests.at(-1), 'stub').map(messageText)).toEqual([
      expect.stringMatching(/folded: r1-r1\.\]\nr1 read inbox\/visit\.txt$/),
    ])
  })

  it('leaves out a node whose work and result all follow the summary', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [create(tasksOf(0, 0, 0)), work('a'), together(done('g1.1'), work('b'), done('g1.2'))])
    const [summary] = ownMessagesIn(chat.requests.at(-1), 'summary').map(messageText)
    expect(summary.match(/task g1\.\d/g)).toEqual(['task g1.1'])
    expect(chat.seen).toMatch(/<<b>>[^]*Finished g1\.2/)
  })

  it('tells of nodes in the order in which they closed', async () => {
    const { chat } = await scenario()
    const urgent = call('tree_task_plan', { parentId: 'g1', children: ['Urgent'], before: 'g1.1' })
    await chat.say('Start.', [
      create(tasksOf(0, 0)),
      together(work('a'), urgent, work('b')),
      together(done('g1.3'), done('g1.1')),
    ])
    const [summary] = ownMessagesIn(chat.requests.at(-1), 'summary').map(messageText)
    expect(summary.match(/task g1\.\d/g)?.slice(0, 2)).toEqual(['task g1.3', 'task g1.1'])
  })

  it('puts each file under its own node, and sets what it quotes apart from the last node', async () => {
    const { chat } = await scenario({ tools: { write: () => 'Created file' } })
    const write = (name) => call('write', { file_path: `${name}.js`, content: `export function ${name}() {}` })
    await chat.say('Start.', [
      together(
        create(tasksOf(0, 0, 0, 0)),
        write('first'),
        work('a'),
        done('g1.1'),
        work('b'),
        done('g1.2'),
        write('third'),
      ),
      together(work('c'), done('g1.3')),
    ])
    const [summary] = ownMessagesIn(chat.requests.at(-1), 'summary').map(messageText)
    expect(summary.split('\n\n')).toEqual([
      expect.stringMatching(/^task g1\.1 [^]*function first\(\) \{\}$/m),
      expect.stringMatching(/^task g1\.2 (?![^]*function)/),
      expect.stringMatching(
        /^Your earlier work on task g1\.3 .* is folded here.*\nFiles written or edited, here or further down: third\.js[^]*function third/,
      ),
      expect.stringMatching(/^Kept from the work on any of these, in order:\n\[r1, your call of tree_task_create/),
    ])
  })

  it('leaves results that the model has not seen to a later fold', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [create(tasksOf(2)), work('a'), together(work('unseen'), done('g1.1.1'))])
    expect(chat.seen).not.toContain('<<a>>')
    expect(chat.seen).toMatch(/Your earlier work on step g1.1.1 "Step 1.1" is folded here[^]*<<unseen>>/)
    expect(occurrences(chat.seen, 'Now: step g1.1.2')).toBe(1)
    expect(occurrences(chat.seen, 'result of g1.1.1;')).toBe(1)
    await chat.say('On.', [work('b'), done('g1.1.2'), done('g1.1')])
    expect(chat.seen).not.toContain('<<')
  })

  it('counts work that follows a move in one response for the next node, and keeps each result once', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [
      create(tasksOf(3)),
      work('a'),
      together(done('g1.1.1'), work('b')),
      work('c'),
      done('g1.1.2'),
    ])
    expect(chat.seen).not.toContain('<<')
    expect(chat.seen.match(/(?<=result of )g[\d.]+/g)).toEqual(['g1.1.1', 'g1.1.2'])
  })

  it("takes a goal's exploration, and nothing of the requests that were answered before it", async () => {
    const { host, chat } = await scenario({ tools })
    await chat.say('Small thing.', [edit('old.ts'), work('unrelated'), say('Fixed.')])
    await chat.say('Big thing.', [work('explored'), edit('new.ts'), create(tasksOf(0)), work('a'), done('g1.1')])
    await host.restart()
    await chat.say('On.', [done('g1')])
    expect(chat.seen.match(/<<\w+>>/g)).toEqual(['<<unrelated>>'])
    expect(summaries(chat)).toEqual([expect.stringMatching(/^Files written or edited: \S*new\.ts$/m)])
    expect(await chat.ask(recall({ id: 'g1' }))).not.toContain('old.ts')
  })

  it('leaves an answered request alone although an older goal was reopened since', async () => {
    const { chat } = await scenario()
    await chat.say('One.', [create(['A']), done('g1.1'), done('g1')])
    await chat.say('Small thing.', [work('unrelated')])
    await chat.say('Redo.', [call('tree_task_start', { id: 'g1.1', reason: 'Wrong.' }), work('b')])
    await chat.say('Two.', [done('g1.1'), done('g1'), create(['B']), work('c'), done('g2.1'), done('g2')])
    expect(chat.seen.match(/<<\w+>>/g)).toEqual(['<<unrelated>>'])
  })

  it('takes the exploration of a turn that the token limit cut short', async () => {
    const { chat } = await scenario({ tools })
    await chat.say('Big thing.', [edit('first.ts'), work('explored'), { text: 'I will now', truncated: true }])
    await chat.say('Go on.', [create(['A']), work('a'), done('g1.1'), done('g1')])
    expect(chat.seen).not.toContain('<<')
    expect(chat.seen).toMatch(/Files written or edited: \S*first\.ts/)
  })

  it('leaves the digests of requests that were answered before the plan', async () => {
    const { chat } = await swept([read('old.ts', 'old')])
    const before = digests(chat)
    await chat.say('Big thing.', [create(tasksOf(0)), work('a', 8000), done('g1.1'), done('g1')])
    expect(summaries(chat)).toEqual([expect.stringContaining('result of g1;')])
    expect(before).not.toEqual([])
    expect(digests(chat)).toEqual(before)
  })

  it('leaves the exploration before a dropped goal to the next plan', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [work('explored'), create(tasksOf(2)), work('a'), drop('g1'), create(tasksOf(0))])
    expect(chat.seen.match(/<<\w+>>/g)).toEqual(['<<explored>>'])
  })

  it('folds in Code Mode, and leaves the program that finished the step', async () => {
    const { chat } = await scenario({ mode: 'code' })
    await chat.say('Start.', [program(create(tasksOf(2))), program(work('a')), program(work('b'), done('g1.1.1'))])
    expect(chat.seen).not.toContain('<<a>>')
    expect(chat.seen).toContain('<<b>>')
    expect(summaries(chat)).toEqual([expect.stringContaining('Your earlier work on step g1.1.1')])
    expect(occurrences(chat.seen, 'result of g1.1.1;')).toBe(1)
    await chat.say('On.', [program(done('g1.1.2')), program(done('g1.1'))])
    expect(chat.seen).not.toContain('<<')
  })

  it('never makes the context larger, and leaves a small step to its parent', async () => {
    const { host, chat } = await scenario()
    const result = 'r'.repeat(1600)
    await chat.say('Start.', [create(tasksOf(3)), together(work('tiny', 400), done('g1.1.1', result))])
    expect(chat.logged('compaction/prune')).toEqual([])
    await host.restart()
    await chat.say('On.', [work('big', 80_000), done('g1.1.2')])
    expect(chat.logged('compaction/prune')).toHaveLength(1)
    expect(occurrences(chat.seen, result)).toBe(1)
    const { text } = await chat.command('stats')
    expect(text).toContain('g1.1.1 Step 1.1: no fold of its own, saved 0')
    expect(text).toMatch(/g1\.1\.2 Step 1\.2: folded 20,\d{3}, kept \d+, saved (19|20),\d{3}/)
  })

  it("is priced, so that the host's context figures stay true", async () => {
    const { host, chat } = await scenario()
    await chat.say('Start.', [create(tasksOf(2)), work('a', 40_000), done('g1.1.1')])
    const { contextBreakdown } = host.ctx.sessionProjections.snapshot(chat.session).values
    expect(contextBreakdown.messageTokens).toBe(host.ctx.tokenMeter.measure(chat.session).surfaceTokens)
    expect(contextBreakdown.messageTokens).toBeLessThan(1000)
  })

  it('comes before host compaction, which then has nothing to do', async () => {
    const { host, chat } = await scenario({ compaction: {} })
    host.model.contextWindow = 16_000
    await chat.say('Start.', [
      create(tasksOf(2)),
      work('a', 44_000),
      { ...done('g1.1.1'), reasoning: 'x'.repeat(12_000) },
    ])
    expect(chat.seen).not.toContain('<<a>>')
    expect(chat.logged('compaction/start')).toEqual([])
  })

  it('marks the summary as a record, and sends no request after the final answer', async () => {
    const { chat } = await scenario({ config: { autoContinue: true } })
    await chat.say('Start.', [create(tasksOf(0)), work('a'), done('g1.1'), done('g1'), say('All done.')])
    expect(chat.requests).toHaveLength(5)
    expect(summaries(chat)).toEqual([expect.stringMatching(/^\[Your own record, not a request/)])
  })
})

describe('folding around', () => {
  const finishAll = [work('late'), done('g1.1.1'), done('g1.1'), done('g1')]

  it("a person's message tells of a change of plan once, when the work before it gets a digest", async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [together(create(tasksOf(0, 0)), work('early', 8000)), plan('g1', ['More'])])
    await chat.say('On.', [work('late', 8000), done('g1.1')])
    expect(digests(chat)).toContainEqual(expect.stringContaining('Plan changes: added "More"'))
    expect(occurrences(chat.seen, 'Plan changes:')).toBe(1)
  })

  it("keeps a person's text and image, once each and in order", async () => {
    const { chat } = await scenario()
    const image = {
      type: 'image',
      attachment: { attachmentId: 'shot', mediaType: 'image/png', bytes: 1, width: 1, height: 1 },
    }
    const steer = () => {
      chat.agent.steer(fromPerson('Do not touch migrations.', image))
      return work('middle')
    }
    await chat.say('Start.', [create(tasksOf(1)), work('early'), steer, ...finishAll])
    expect(chat.requests.at(-1).messages.map(messageText)).toEqual([
      'Start.',
      expect.stringContaining('work on g1, folded: r1-r3.'),
      'Do not touch migrations.\n[image]',
      expect.stringContaining('result of g1;'),
    ])
  })

  it("keeps the model's answers", async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [create(tasksOf(1)), work('early'), say('Shall I use SQLite?')])
    await chat.say('Yes.', finishAll)
    expect(chat.seen).toContain('Shall I use SQLite?\nYes.')
    expect(chat.seen).not.toContain('<<')
  })

  describe.each(['native', 'code'] as const)('in %s mode', (mode) => {
    it.each(['skill', 'ask_user_question', 'exit_plan_mode'])('keeps what %s replied', async (name) => {
      const { chat } = await scenario({ mode, tools: { [name]: () => 'Said only once.' } })
      const script = [create(tasksOf(1)), work('early'), call(name), ...finishAll]
      await chat.say('Start.', mode === 'code' ? script.map((reply) => program(reply)) : script)
      expect(occurrences(chat.seen, 'Said only once.')).toBe(1)
      expect(chat.seen).not.toContain('<<')
    })
  })

  it('keeps one copy of instructions that the host injects whenever none is in view', async () => {
    const rules = 'AGENTS.md: use tabs.'
    const { host, chat } = await scenario()
    host.ctx.on('agent/pre-step', async ({ agent, step }, next) => {
      const decision = await next()
      const missing = step > 2 && !agent.session.deriveMessages().some((message) => messageText(message) === rules)
      return missing
        ? { ...decision, messages: [...decision.messages, fromPlugin(rules, 'agent-instructions')] }
        : decision
    })
    await chat.say('Start.', [
      create(tasksOf(5)),
      ...[1, 2, 3, 4, 5].flatMap((step) => [work(step), done(`g1.1.${step}`)]),
      done('g1.1'),
    ])
    expect(occurrences(chat.seen, rules)).toBe(1)
    expect(chat.logged('user/message').filter(({ data }) => messageText(data) === rules)).toHaveLength(1)
    expect(chat.seen).not.toContain('<<')
  })

  it("names a background job in the summary, and shows the job's notice", async () => {
    const { chat } = await scenario({ tools: { bash: () => 'started background job bash-1' } })
    const jobEnds = () => {
      chat.agent.inject(fromPlugin('background job bash-1 finished', 'tool-jobs'))
      return done('g1.1.2')
    }
    const start = call('bash', { command: 'make', run_in_background: true })
    await chat.say('Start.', [create(tasksOf(2)), start, work('a'), done('g1.1.1'), work('b'), jobEnds, done('g1.1')])
    expect(requestText(chat.requests[4])).toContain('Background: started background job bash-1')
    expect(requestText(chat.requests[6])).toContain('background job bash-1 finished')
    expect(chat.seen).toContain('background job bash-1 finished')
  })
})
