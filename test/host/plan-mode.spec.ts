import PlanMode from '@deepseek-ai/dsh-plan-mode'
import { describe, expect, it } from 'vitest'
import { messageText, ownMessagesIn } from '../support/requests.ts'
import { scenario } from '../support/scenario.ts'
import { call, create, program, tasksOf, together, work } from '../../scripts/dsh/script.ts'

const present = call('exit_plan_mode', { plan: '# Ship\n1. Build\n2. Test' })
const told = (request) => ownMessagesIn(request, 'notice:approved').map(messageText)

/** A session in DSH's plan mode, whose person gives these answers to the reviews. */
async function planning(answers, options = {}) {
  const ask = async ({ questions: [{ id, options: choices }] }) => ({
    answers: [{ id, selected: [choices[answers.shift() === 'approves' ? 0 : 1].label] }],
  })
  const setup = async (ctx) => {
    ctx.provide('userQuestions', { ask })
    await ctx.plugin(PlanMode, { section: 'Plan first.' })
  }
  const made = await scenario({ setup, ...options })
  const enter = () => made.host.ctx.commands.execute(made.chat.agent, '/plan', [], new AbortController().signal)
  await enter()
  return { ...made, enter }
}

describe.each(['native', 'code'] as const)("a plan of DSH's plan mode, in %s mode", (mode) => {
  const atOnce = mode === 'code' ? program : together

  it('that the person approves is followed by one notice of how to make it the tree', async () => {
    const { host, chat } = await planning(['keeps planning', 'approves'], { mode })
    await chat.say(
      'Plan it.',
      [present, present, work('a')].map((reply) => atOnce(reply)),
    )
    await host.restart()
    await chat.say('On.')
    expect(chat.requests.map((request) => told(request).length)).toEqual([0, 0, 1, 1, 1])
    expect(told(chat.requests[2])[0]).toMatchSnapshot()
  })

  it('needs no notice if the model makes the tree in the same response', async () => {
    const { chat } = await planning(['approves'], { mode })
    await chat.say('Plan it.', [atOnce(present, create(tasksOf(1)))])
    expect(told(chat.requests[1])).toEqual([])
  })
})

describe("a plan of DSH's plan mode", () => {
  it('that is approved while a goal is open is to go into that goal', async () => {
    const { chat } = await planning(['approves'])
    await chat.say('Plan it.', [create(tasksOf(1)), present])
    expect(told(chat.requests[2])).toEqual([expect.stringMatching(/goal g1 .*tree_task_plan.*tree_task_drop/)])
  })

  it('that the person dismisses, which DSH 0.2 logs as a success, is followed by no notice', async () => {
    const exit_plan_mode = () =>
      'The user dismissed the plan review to reply in their own words; plan mode remains active.'
    const { chat } = await scenario({ tools: { exit_plan_mode } })
    await chat.ask(present)
    expect(told(chat.requests[1])).toEqual([])
  })
})
