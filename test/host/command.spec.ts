import { describe, expect, it } from 'vitest'
import { during } from '../support/moments.ts'
import { messageText, ownMessagesIn, occurrences, requestText } from '../support/requests.ts'
import { scenario } from '../support/scenario.ts'
import { create, done, recall, say, status, tasksOf, work } from '../../scripts/dsh/script.ts'
import { number } from '../../src/protocol/strings.ts'
import { OWN_PROMPT_TOKENS } from '../../src/text/definitions.ts'

async function repliesTo(chat, lines) {
  const shown = []
  for (const line of lines) {
    const { kind, text } = await chat.command(line)
    shown.push(`> ${line}\n${kind}: ${text}`)
  }
  return shown.join('\n\n')
}

describe('/task-tree', () => {
  it('replies with pinned text', async () => {
    const { chat } = await scenario()
    const atFirst = (await chat.command()).text
    await chat.say('Start.', [create(tasksOf(2, 0, 0)), work('a'), done('g1.1.1')])
    const mistakes = [
      'done',
      'done g1.1.2',
      'done g1.7 Fine.',
      'done g1.1 Fine.',
      'drop g1.1.1',
      'status g9',
      'pause now',
    ]
    const lines = [
      '',
      'STATUS G1.1.1',
      ...mistakes,
      'done g1.2 By hand.',
      'drop g1.3',
      'stop',
      '',
      'pause',
      '',
      'reset',
      'reset',
      'resume',
      '',
    ]
    expect(`${atFirst}\n\n${await repliesTo(chat, lines)}`).toMatchSnapshot()
  })

  it('changes the plan, and replies with pinned text', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [create(tasksOf(2, 0)), done('g1.1.1')])
    const changes = [
      'add g1 Write  the\ndocs',
      'insert G1.1.2 Fix',
      'rename g1.2 Ship',
      'move g1.3 before g1.2',
      'move g1.2 g1.1',
    ]
    const mistakes = [
      'add g1',
      'add g1.1.2 Deeper',
      'insert g1 Goal',
      'insert g1.1.1 Late',
      'move g1.1.2 g1.2',
      'move g1.3 before',
      'wait g1.2',
      'start g1.1.1',
      'start g4',
    ]
    const lines = [
      ...changes,
      ...mistakes,
      'start g1.1.1 It is wrong.',
      'wait g1.2 The vendor',
      '',
      'wait g1 A decision',
      '',
      'status g1.1.1',
      'status g1.2',
    ]
    expect(await repliesTo(chat, lines)).toMatchSnapshot()
  })

  it('lists every subcommand in its help, and for a mistyped one', async () => {
    const { chat } = await scenario()
    const { text: help } = await chat.command('help')
    for (const verb of [
      'status',
      'stats',
      'add',
      'insert',
      'rename',
      'move',
      'start',
      'wait',
      'done',
      'drop',
      'stop',
      'pause',
      'resume',
      'reset',
      'help',
    ]) {
      expect(help).toContain(`/task-tree ${verb}`)
    }
    for (const typo of ['staus', 'constructor']) {
      expect(await chat.command(typo)).toEqual({ kind: 'error', text: `There is no subcommand "${typo}".\n${help}` })
    }
  })

  it('finishes the current node in mid-turn, and the very next request has one summary of it', async () => {
    const { host, chat } = await scenario()
    const finish = during(host, () => chat.command('done g1.1.1 I did it\n  myself.'))
    await chat.say('Start.', [create(tasksOf(2)), work('a'), finish, work('b')])
    expect(ownMessagesIn(chat.requests[3]).map(messageText)).toEqual([
      expect.stringContaining('done (by the person).\nI did it\n  myself.'),
    ])
    expect(requestText(chat.requests[3])).not.toContain('<<a>>')
    expect(occurrences(chat.seen, 'myself.')).toBe(1)
  })

  it('counts a response that was streaming for the node that was current when it began', async () => {
    const { chat } = await scenario()
    const streaming = async () => (await chat.command('drop g1.1.1'), work('late'))
    await chat.say('Start.', [create(tasksOf(2)), work('a'), streaming, work('b'), done('g1.1.2')])
    expect(chat.seen.match(/<<\w+>>/g)).toEqual(['<<late>>'])
  })

  it.each([
    ['with work to fold', 'done g1.1.1 By hand.', 'By hand.'],
    ['with no work to fold', 'done g1.2 By hand.', 'By hand.'],
    ['that is dropped', 'drop g1.2 Out of scope.', 'Out of scope.'],
    ['that is reset', 'reset', 'The person reset the plan.'],
  ])('tells the model once of a node %s, across restarts', async (_, line, words) => {
    const { host, chat } = await scenario()
    await chat.say('Start.', [create(tasksOf(2, 0)), work('a')])
    await chat.command(line)
    for (const text of ['On.', 'And on.']) {
      await host.restart()
      await chat.say(text)
      expect(occurrences(chat.seen, words)).toBe(1)
      expect(ownMessagesIn(chat.requests.at(-1))).toHaveLength(1)
    }
  })

  it("keeps a person's result in view until the parent absorbs it", async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [create(tasksOf(1, 0))])
    await chat.command('done g1.2 By hand.')
    await chat.say('On.', [...Array.from({ length: 30 }, (_, at) => work(at, 8000)), done('g1.1.1'), done('g1.1')])
    expect(occurrences(chat.seen, 'By hand.')).toBe(1)
    await chat.say('On.', [work('last'), done('g1')])
    expect(chat.seen).not.toContain('By hand.')
  })

  it('resets at a checkpoint: the gate opens, and earlier results can be recalled', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [create(tasksOf(1)), work('a'), done('g1.1.1', 'The port is 8471.'), say('Stuck.')])
    await chat.command('reset')
    await chat.notify([work('free'), recall({ query: 'port' }), status()])
    expect(chat.replies.slice(-3)).toEqual(
      ['<<free>>', 'The port is 8471.', 'No goal is open.'].map((part) => expect.stringContaining(part)),
    )
  })

  it('shows a session that only paid for the tools as a loss', async () => {
    const { chat } = await scenario()
    await chat.say('Start.', [work('a')])
    expect((await chat.command('stats')).text).toContain(
      `Input tokens over 2 requests: lost ${number(2 * OWN_PROMPT_TOKENS)}.`,
    )
  })
})
