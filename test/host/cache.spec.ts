import { isDeepStrictEqual } from 'node:util'
import { describe, expect, it } from 'vitest'
import { costOf, headerOf, Ledger, PRICES, sum } from '../bench/context/ledger.ts'
import { ownMessagesIn } from '../support/requests.ts'
import { scenario } from '../support/scenario.ts'
import { GATE_OPENING } from '../../src/protocol/contract.ts'
import { call, create, done, recall, tasksOf, together, work } from '../../scripts/dsh/script.ts'

const chores = (count, name) => Array.from({ length: count }, (_, index) => work(`${name}-${index}`, 4000))

/** Plays a script, with every request billed by the cache simulator. */
async function billed(script, config?) {
  const { host, chat } = await scenario({ config })
  const ledger = new Ledger()
  host.model.onAnswer = (request, blocks) => ledger.record(request, blocks)
  await chat.say('Start.', script)
  return { host, chat, bills: ledger.bills }
}

const thirtySteps = [
  create(tasksOf(30)),
  ...Array.from({ length: 30 }, (_, step) => [...chores(3, step), done(`g1.1.${step + 1}`)]).flat(),
]

/** The requests, by index, that do not begin with the whole request before them. */
const rewritesIn = ({ requests }): number[] =>
  requests.flatMap(({ messages }, index) => {
    const before = requests[index - 1]?.messages ?? []
    return isDeepStrictEqual(messages.slice(0, before.length), before) ? [] : index
  })

describe('the prompt cache', () => {
  it("is hit whole between folds, and up to the node's start by a fold", async () => {
    const { chat, bills } = await billed(thirtySteps)
    const folds = rewritesIn(chat)
    expect(folds).toEqual(Array.from({ length: 30 }, (_, step) => 5 + 4 * step))
    for (const [index, { hit }] of [...bills.entries()].slice(1)) {
      const { input, output } = bills[index - 1]
      expect(hit).toBe(folds.includes(index) ? bills[index - 4].input : input + output)
    }
  })

  it('is broken in a long step only by trims, which come in batches', async () => {
    const { chat } = await billed([create(tasksOf(1)), ...chores(80, 'long')])
    const digestsAt = (index) => ownMessagesIn(chat.requests[index] ?? { messages: [] }, 'digest')
    const trims = [...chat.requests.keys()].filter(
      (index) => !isDeepStrictEqual(digestsAt(index), digestsAt(index - 1)),
    )
    expect(rewritesIn(chat)).toEqual(trims)
    expect(trims.length).toBeGreaterThan(2)
    expect(trims.length).toBeLessThan(10)
  })

  it.each([
    ['thirty steps', thirtySteps],
    ['one long step', [create(tasksOf(1)), ...chores(120, 'long')]],
  ])('makes %s cheaper than without the plugin, at both price lists', async (_, script) => {
    const [folded, stock] = [await billed(script), await billed(script, null)]
    for (const prices of Object.values(PRICES))
      expect(costOf(folded.bills, prices)).toBeLessThan(costOf(stock.bills, prices))
  })

  it('is not broken for a little stale work under a long tail', async () => {
    const tail = Array.from({ length: 6 }, () => work('large', 40_000))
    const { chat } = await billed([create(tasksOf(1)), ...chores(4, 'stale'), ...tail])
    expect(rewritesIn(chat)).toEqual([])
  })

  it('is used for a trim that a fold makes cheap', async () => {
    const script = [...chores(3, 'early'), create(tasksOf(2)), ...chores(6, 'step'), done('g1.1.1')]
    const { chat } = await billed(script)
    expect(rewritesIn(chat)).toEqual([script.length])
    expect(chat.seen).not.toContain('<<')
  })
})

describe('the statistics', () => {
  const figure = (text, pattern): number => Number(pattern.exec(text)[1].replaceAll(',', ''))

  const inputOf = ({ bills }) => sum(bills.map(({ input }) => input))
  const savedBy = async ({ chat }) => {
    const { text } = await chat.command('stats')
    return /requests: lost/.test(text)
      ? -figure(text, /requests: lost ([\d,]+)/)
      : figure(text, /requests: saved ([\d,]+)/)
  }
  const isMove = ({ calls }) => calls.every(({ name }) => name.startsWith('tree_task_'))

  it("agree with the host's meter", async () => {
    const small = [together(work('tiny', 40), done('g1.1.1', 'long '.repeat(320)))]
    const script = [create(tasksOf(3)), ...small, work('big', 80_000), done('g1.1.2'), ...chores(30, 'long')]
    const { host, chat } = await billed(script)
    const size = (messages) => sum(messages.map((message) => host.ctx.get('tokenMeter').estimateMessage(message)))
    const { text } = await chat.command('stats')
    expect(text).toMatch(/g1\.1\.2 .*saved (19|20),\d{3}\n/)
    const header = Math.ceil(headerOf(chat.requests[0]).length / 4)
    expect(figure(text, /Context now: ([\d,]+)/)).toBe(header + size(chat.session.deriveMessages()))
    expect(figure(text, /over ([\d,]+) requests/)).toBe(chat.requests.length)
  })

  it.each([
    [
      'a short job, which is a loss',
      [create(tasksOf(3)), ...[1, 2, 3].flatMap((step) => [work(step, 300), done(`g1.1.${step}`)])],
    ],
    ['thirty steps', thirtySteps],
    [
      'a long job with recalls',
      [...chores(60, 'a'), recall({ query: 'a-1' }), recall({ ref: 'r2' }), ...chores(9, 'b')],
    ],
  ])('give the saving against a run without the plugin and its moves: %s', async (_, script) => {
    const [own, stock] = [
      await billed(script),
      await billed(
        script.filter((reply) => !isMove(reply)),
        null,
      ),
    ]
    const error = (await savedBy(own)) - (inputOf(stock) - inputOf(own))
    expect(Math.abs(error) / Math.max(inputOf(stock), inputOf(own))).toBeLessThan(0.03)
  })

  it('count a request that fetches again what was trimmed as a cost', async () => {
    const script = chores(60, 'a')
    const [own, stock] = [await billed([...script, ...script.slice(0, 20)]), await billed(script, null)]
    expect(await savedBy(own)).toBeLessThan(1.05 * (inputOf(stock) - inputOf(own)))
  })

  it('count a call as work although the gate refused the same call before a fold', async () => {
    const statsAfterRefusing = async (tag) => {
      const checkpoint = [create(tasksOf(1, 1)), work('first', 8000), done('g1.1.1')]
      const { chat } = await billed([...checkpoint, work(tag, 8000), done('g1.1'), work('same', 8000)])
      expect(JSON.stringify(chat.logged('tool/result')[3])).toContain(GATE_OPENING)
      expect(ownMessagesIn(chat.requests.at(-1), 'summary')).toHaveLength(1)
      return (await chat.command('stats')).text
    }
    expect(await statsAfterRefusing('same')).toBe(await statsAfterRefusing('else'))
  })

  it('count an image at its price, in the context and in what a fold took', async () => {
    const figuresWith = async (side) => {
      const { host, chat } = await scenario()
      const attachment = { attachmentId: 'shot', mediaType: 'image/png', bytes: 1, width: side, height: side }
      const output = { schema: { type: 'string' }, render: () => [{ type: 'image', attachment }] }
      const parameters = { type: 'object', properties: {} }
      host.ctx.tools.register({ name: 'shot', description: 'Shoots.', parameters, output, execute: async () => '' })
      await chat.say('Start.', [create(tasksOf(2)), call('shot'), work('a', 8000), done('g1.1.1'), call('shot')])
      const { text } = await chat.command('stats')
      return [figure(text, /Context now: ([\d,]+)/), figure(text, /g1\.1\.1 .*saved ([\d,]+)/)]
    }
    // One token for each square of 42 pixels.
    const [small, large] = [await figuresWith(15 * 42), await figuresWith(20 * 42)]
    expect(large).toEqual(small.map((tokens) => tokens + 20 ** 2 - 15 ** 2))
  })

  it("claim no more than against a run that the host's compaction bounds", async () => {
    const run = async (config) => {
      const { host, chat } = await scenario({ config, compaction: {} })
      const ledger = new Ledger()
      host.model.contextWindow = 64_000
      host.model.onAnswer = (request, blocks) => ledger.record(request, blocks)
      await chat.say('Start.', chores(300, 'a'))
      return { chat, bills: ledger.bills }
    }
    const [own, stock] = [await run({}), await run(null)]
    const share = (await savedBy(own)) / (inputOf(stock) - inputOf(own))
    expect(share).toBeLessThanOrEqual(1)
    expect(share).toBeGreaterThan(0.8)
  })

  it("show the plugin's own prompt as a loss where nothing was folded", async () => {
    const script = chores(4, 'plain')
    const [own, stock] = [await billed(script), await billed(script, null)]
    const lost = figure((await own.chat.command('stats')).text, /requests: lost ([\d,]+)/)
    expect(Math.abs(lost - (inputOf(own) - inputOf(stock)))).toBeLessThanOrEqual(own.bills.length)
  })
})
