import { describe, expect, it } from 'vitest'
import { DSH, wireText } from '../../scripts/dsh/index.ts'
import * as script from '../../scripts/dsh/script.ts'
import { call, create, done, note, plan, say, start, status, tasksOf, update } from '../../scripts/dsh/script.ts'
import { occurrences, rowsOf } from '../support/requests.ts'
import { bash, bystander, converse, read, repliesIn, sharedHome, workspace } from './support.ts'

const home = sharedHome()

const FACT = 'The staging port is 5433.'
const FILES = {
  'before.txt': '<<before>>',
  'after.txt': '<<after>>',
  'state.txt': 'good',
  'other/state.txt': 'good',
  'next.md': '# Next\n- [ ] One\n- [ ] Two\n',
}
const CHECK = 'grep -q good state.txt'

const write = (name) => call('write', { file_path: name, content: 'x' })
const filesIn = (reply) => /Files written or edited: (.*)/.exec(reply)?.[1].replace(/\S*\//g, '')
const roundsIn = (events) => events.filter(({ type, data }) => type === 'user/message' && data.id.includes(':round:'))
const phasesIn = (reply) => rowsOf(reply).map((row) => /g[\d.]+ \[.*?\]/.exec(row)![0])

/**
 * Each story is one session. `talk` has what the person types, each line with the model's replies to it; a list is one
 * response. `errands` has the same for subagents. `expects` gets the commands' replies, the calls', the requests and the log.
 */
const storiesWith = (person) => ({
  'a fix that is asked for in mid-task goes first, has its own files, and the task resumes': {
    talk: {
      'Build the index.': [create(tasksOf(2, 0)), write('index.txt')],
      'Do this fix first.': [
        [plan('g1', ['Fix'], 'g1.1'), write('fix.txt')],
        [done('g1.3'), write('more.txt')],
      ],
      '/task-tree': [],
      '/task-tree status g1.3': [],
      '/task-tree status g1.1.1': [],
    },
    expects({ told: [tree, fix, step] }) {
      expect(phasesIn(tree).slice(1, 4)).toEqual(['g1.3 [done]', 'g1.1 [in progress]', 'g1.1.1 [current]'])
      expect([filesIn(fix), filesIn(step)]).toEqual(['fix.txt', 'index.txt, more.txt'])
    },
  },
  'a task of a finished goal reopens, with its earlier result and the reason': {
    talk: {
      'Write both parts.': [create(tasksOf(0, 0)), read('a'), done('g1.1'), done('g1.2'), done('g1')],
      'The first part is wrong, redo it.': [start('g1.1', 'It rounds down.')],
      '/task-tree': [],
    },
    expects({ told: [tree], texts }) {
      expect(phasesIn(tree)).toEqual(['g1 [in progress]', 'g1.1 [current]', 'g1.2 [done]'])
      expect(texts.at(-1)).toMatch(/Reopened: It rounds down\..*Earlier result: result of g1\.1;/s)
    },
  },
  'a task that waits is passed over, and no round is sent for it': {
    talk: {
      'Skip the first, it waits on the vendor.': [
        [create(tasksOf(0, 0)), update('g1.1', { waitsFor: 'the vendor' })],
        done('g1.2'),
      ],
      '/task-tree': [],
    },
    expects({ told: [tree], events }) {
      expect(phasesIn(tree)).toEqual(['g1 [waiting]', 'g1.1 [waiting]', 'g1.2 [done]'])
      expect([tree, roundsIn(events)]).toEqual([expect.stringContaining('waits for: the vendor'), []])
    },
  },
  'a create for a side request loses nothing': {
    talk: {
      'Look around, and plan.': [read('before'), create(tasksOf(0, 0)), read('after')],
      'By the way, fix the typo.': [create(['Typo']), update('g1.2', { before: 'g1.1' })],
      '/task-tree': [],
    },
    expects({ told: [tree], replies, texts }) {
      expect(replies[3]).toContain('Refused (goal-open)')
      expect(phasesIn(tree)).toEqual(['g1 [in progress]', 'g1.2 [current]', 'g1.1 [interrupted]'])
      expect(texts.at(-1)).toMatch(/<<before>>.*<<after>>/s)
    },
  },
  'a fact that one step found is in every later request once': {
    talk: {
      'Find the port, and use it.': [
        create(tasksOf(2, 1), { title: 'Move the database' }),
        read('a'),
        [note(FACT), done('g1.1.1')],
        read('b'),
        done('g1.1.2'),
        done('g1.1'),
        read('c'),
      ],
    },
    expects({ texts }) {
      expect(texts.at(-1)).not.toMatch(/<<[ab]>>/)
      expect(new Set(texts.slice(3).map((text) => occurrences(text, FACT)))).toEqual(new Set([1]))
    },
  },
  "the last session's plan is offered, and goes on with its results and notes": {
    talk: {
      "Continue yesterday's plan.": [
        status(),
        (request) => call('tree_task_create', { from: /plan:[\w-]+/.exec(wireText(request))?.[0] }),
      ],
      '/task-tree': [],
    },
    expects({ told: [tree], replies, texts }) {
      expect(replies[0]).toContain('Move the database')
      expect(phasesIn(tree)).toEqual(expect.arrayContaining(['g1.1 [done]', 'g1.2.1 [current]']))
      expect([texts.at(-1), occurrences(texts.at(-1), FACT)]).toEqual([
        expect.stringContaining('=> result of g1.1;'),
        1,
      ])
    },
  },
  'a check that passed, and that a shell edit or a subagent then broke, refuses the done': {
    talk: {
      'Keep the state good.': [
        create([{ title: 'Checked', check: CHECK }]),
        bash(CHECK),
        bash('sed -i s/good/bad/ state.txt'),
        bash(CHECK, { workdir: 'other' }),
        done('g1.1'),
        bash(`echo good > state.txt && ${CHECK}`),
        call('subagent', { description: 'Tidy', prompt: 'Tidy the state.', run_in_background: false }),
        bash('until grep -q bad state.txt; do sleep 0.1; done'),
        done('g1.1'),
      ],
    },
    errands: { 'Tidy the state.': [bash('echo bad > state.txt')] },
    expects({ replies }) {
      expect([replies[4], replies[8]]).toEqual(Array(2).fill(expect.stringContaining('Refused (check-unmet)')))
    },
  },
  'a check that the model ran through a pipe costs no request': {
    talk: {
      'Count the lines.': [
        create([{ title: 'Checked', check: 'wc -l a.txt' }]),
        [bash('wc -l a.txt 2>&1 | tail'), done('g1.1'), done('g1')],
      ],
    },
    expects({ replies, texts }) {
      expect([replies.join(), texts.length]).toEqual([expect.stringContaining('Finished g1.1.'), 3])
    },
  },
  'five reads that meet a checkpoint in one response are refused, and the model reads that': {
    talk: {
      'Read everything.': [
        create(tasksOf(1)),
        { atOnce: [done('g1.1.1'), ...['a', 'b', 'c', 'd', 'e'].map(read)] },
        [done('g1.1'), done('g1')],
        say('Read.'),
      ],
    },
    expects({ texts }) {
      expect([occurrences(texts[2], 'Refused (checkpoint)'), texts.length]).toEqual([5, 4])
    },
  },
  'calls that start together count for the node that is current when each runs': {
    talk: {
      'Write three files.': [
        create(tasksOf(3)),
        { atOnce: [write('one.txt'), done('g1.1.1'), write('two.txt'), done('g1.1.2'), write('three.txt')] },
      ],
      '/task-tree status g1.1.1': [],
      '/task-tree status g1.1.2': [],
      '/task-tree status g1.1.3': [],
    },
    expects({ told }) {
      expect(told.map(filesIn)).toEqual(['one.txt', 'two.txt', 'three.txt'])
    },
  },
  'a file that is written as the person finishes the node counts for that node': {
    talk: {
      'Write the report.': [
        create(tasksOf(0, 0)),
        () => person.does('/task-tree done g1.1 Enough.').then(() => write('report.txt')),
      ],
      '/task-tree status g1.1': [],
      '/task-tree status g1.2': [],
    },
    expects({ told }) {
      expect(told.map(filesIn)).toEqual(['report.txt', undefined])
    },
  },
  "a pause as the goal's done is sent, and a resume, give the final answer": {
    talk: {
      'Finish it.': [
        [create(tasksOf(0)), done('g1.1')],
        () => person.does('/task-tree pause').then(() => done('g1')),
        say('The final answer.'),
      ],
      '/task-tree': [],
      '/task-tree resume': [],
    },
    expects({ told, events }) {
      expect(told).toEqual([expect.stringContaining('Paused by you.'), 'Resumed.'])
      expect(JSON.stringify(events.findLast(({ type }) => type === 'assistant/message'))).toContain('The final answer.')
    },
  },
  'a plan that is imported after a halt starts clean': {
    talk: {
      'Plan, and fall silent.': [create(tasksOf(0))],
      '/task-tree': [],
      '/task-tree reset': [],
      '/task-tree import next.md': [],
      '/task-tree status': [],
    },
    expects({ told }) {
      expect([told[0], told[3]].map((reply) => reply.includes('Halted'))).toEqual([true, false])
      expect(phasesIn(told[3])).toContain('g2.1 [current]')
    },
  },
})

/** Plays every story in one dsh. The model answers the latest line that it finds in a request. */
async function play(mode) {
  const person = bystander()
  const stories = Object.entries(storiesWith(person))
  const scripts: [string, unknown[]][] = stories.flatMap(([, { talk, errands }]) =>
    Object.entries({ ...talk, ...errands }),
  )
  async function reply(request) {
    const written = request.messages.flatMap(({ role, content }) => (role === 'user' ? content : [])).join('\n')
    const [, turns] = scripts.findLast(([line, left]) => left.length > 0 && written.includes(line)) ?? []
    const next = turns?.shift() ?? say('ok')
    const turn = typeof next === 'function' ? await next(request) : next
    if (turn.text) return turn
    if (turn.atOnce) return (mode === 'code' ? script.allAtOnce : script.together)(...turn.atOnce)
    return (mode === 'code' ? script.program : script.together)(...[turn].flat())
  }
  const lines = stories.map(([, { talk }]) => Object.keys(talk))
  const { sessions, requests, stderr } = await converse(home(), lines, Array(300).fill(reply), {
    cwd: workspace(FILES),
    config: { enabled: true, autoContinue: true },
    env: mode === 'code' ? { DSH_TOOLS_MODE: DSH.codeMode } : {},
    patch: [person.row],
  })
  expect(stderr).not.toContain('dsh-tree-task-machine:')
  return sessions.map(({ sessionId, replies, events }) => ({
    told: replies.map(({ text }) => text),
    replies: repliesIn(events),
    texts: requests.filter((request) => request.sessionId === sessionId).map(wireText),
    events,
  }))
}

describe.each(['native', 'code'])('steering the real dsh in %s mode', (mode) => {
  let played
  const stories = Object.entries(storiesWith(undefined)).map(([name, story], index) => [name, story, index])
  it.each(stories)('%s', async (_name, story, index) => {
    const sessions = await (played ??= play(mode))
    expect(sessions).toHaveLength(stories.length)
    story.expects(sessions[index])
  })
})
