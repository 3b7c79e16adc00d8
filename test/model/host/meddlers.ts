/** Everybody but the model in a random run: the person, another plugin, and an edit of the profile. */

import { join } from 'node:path'
import { fromPerson, fromPlugin } from '../../support/chat.ts'
import { moveOf } from './aim.ts'
import { writePlanFile } from './imports.ts'
import type { Replies } from './replies.ts'
import type { Witness } from './witness.ts'

export class Meddlers {
  chat
  /** The ids of the person's messages. */
  readonly sent: string[] = []
  /** Interruptions that wait for a moment of the turn. */
  readonly #later: Record<string, object[]> = { 'before the next step': [], 'as the turn ends': [] }
  readonly #witness: Witness
  readonly #replies: Replies
  readonly #root: string
  readonly #reloads: boolean
  #unlisten = () => {}

  constructor(witness: Witness, replies: Replies, root: string, reloads: boolean) {
    this.#witness = witness
    this.#replies = replies
    this.#root = root
    this.#reloads = reloads
  }

  /** Calls off what still waits for its moment. */
  leave() {
    for (const waiting of Object.values(this.#later)) waiting.length = 0
  }

  message() {
    const message = fromPerson(`Message ${this.sent.length + 1}.`)
    this.sent.push(message.id)
    return message
  }

  async catchUp(moment) {
    for (const action of this.#later[moment].splice(0)) await this.interrupt(action)
  }

  async interrupt(action) {
    const { chat } = this
    switch (action.does) {
      case 'person steers':
        return chat.agent.steer(this.message())
      case 'person queues':
        return chat.agent.followup(this.message())
      case 'plugin injects':
        return chat.agent.inject(fromPlugin('A file changed.'))
      case 'plugin queues':
        return chat.agent.followup(fromPlugin('A job has ended.'))
      case 'person presses Stop':
        return chat.stop()
      case 'person commands':
        return chat.command(action.line)
      case 'person imports': {
        const path = join(this.#root, `plan-${this.#witness.imports.size}.md`)
        this.#witness.imports.set(path, writePlanFile(path, action.tasks))
        return chat.command(`import ${path}`)
      }
      case 'before the next step':
      case 'as the turn ends':
        return this.#later[action.does].push(action.meanwhile)
      case 'plugin reloads':
        if (this.#reloads) await chat.host.mount()
        return this.listenLast()
      default:
        return chat.command(this.#replies.command(moveOf(this.#witness.refereeOf(chat).plan, action)))
    }
  }

  /** The plugin must have had its say first, also after it has been loaded anew. */
  listenLast() {
    this.#unlisten()
    this.#unlisten = this.#witness.host.ctx.on('agent/turn-stopping', () => this.catchUp('as the turn ends'))
  }
}
