/** Sends a host input at ten times each limit, and prints the replies. A test runs it under a cap on memory and time. */

import { Host } from './host.ts'
import { create, done, drop, plan, recall, tasksOf, update } from '../../scripts/dsh/script.ts'

const host = await new Host({ invariants: false, meter: false }).boot()
const chat = await host.open()
const text = 'x'.repeat(200_000)
await chat.say('Start.', [
  create(['First']),
  plan('g1', [text.slice(0, 5000)]),
  update('g1', { detail: text }),
  update('g1', { check: text }),
  done('g1.1', text),
  drop('g1.1', text),
  recall({ query: text }),
  plan('g1', Array(10_000).fill('Task')),
  create(tasksOf(...Array(200).fill(999))),
  plan('g1', Array(200_000).fill(7)),
])
const { text: commandReply } = await chat.command(`done g1.1 ${text}`)
console.log(JSON.stringify([...chat.replies.slice(1), commandReply]))
await host.close()
