/** Boots the real DSH core in this process, with the plugin and a scripted model. */

import { Context } from '@deepseek-ai/cordis'
import Agents from '@deepseek-ai/dsh-agent'
import AgentLoop from '@deepseek-ai/dsh-agent-loop'
import CodeRuntime from '@deepseek-ai/dsh-code-runtime-worker-thread'
import Commands from '@deepseek-ai/dsh-commands'
import Compaction from '@deepseek-ai/dsh-compaction-basic'
import Invariants from '@deepseek-ai/dsh-invariants'
import Llm from '@deepseek-ai/dsh-llm'
import Sessions from '@deepseek-ai/dsh-session'
import Persistence from '@deepseek-ai/dsh-session-persistence-jsonl'
import Projections from '@deepseek-ai/dsh-session-projection'
import SystemPrompt from '@deepseek-ai/dsh-system-prompt'
import TokenMeter from '@deepseek-ai/dsh-token-meter'
import Tools from '@deepseek-ai/dsh-tools'
import * as plugin from '../../src/index.ts'
import { Chat } from './chat.ts'
import { ScriptedModel } from './scripted-model.ts'

export interface HostOptions {
  /** The plugin's config, over `enabled: true`. `null` leaves the plugin out. */
  config?: object | null
  /** `code` is Code Mode. */
  mode?: 'native' | 'code'
  /** Tools beside `work`, by name: each gets the arguments and the execution, and returns its reply. An object is a tool's whole definition. */
  tools?: Record<string, ((args, exec) => string | Promise<string>) | object>
  /** A folder for session logs. Without it, nothing is stored and the host cannot restart. */
  root?: string
  /** Mounts host compaction with this config. */
  compaction?: object
  /** Whether to mount the host's invariants, and its token meter. A benchmark may leave them out. */
  invariants?: boolean
  meter?: boolean
  /** Mounts anything else, before the plugin. */
  setup?: (ctx) => unknown
}

const CHECKED = ['session', 'agent', 'agent-loop', 'llm', 'tools', 'system-prompt', 'commands', 'compaction']
const agentOptions = { provider: 'scripted', model: 'scripted' }
const work = ({ tag, size }) => `<<${tag}>>`.padEnd(size, ' filler')

export class Host {
  ctx
  options: HostOptions
  model = new ScriptedModel()
  chats: Chat[] = []
  /** What the host and its plugins logged as a warning or an error. */
  warnings: string[] = []
  #mounted

  constructor(options: HostOptions = {}) {
    this.options = options
  }

  async boot() {
    const {
      mode = 'native',
      tools,
      root,
      compaction,
      invariants = true,
      meter = true,
      setup,
      config = {},
    } = this.options
    const ctx = (this.ctx = new Context())
    ctx.logger.exporter({
      levels: { default: 2 },
      export: ({ type, args }) =>
        (type === 'warn' || type === 'error') && this.warnings.push(args.map(String).join(' ')),
    })
    for (const service of [Llm, Sessions, SystemPrompt, Agents, Commands, Projections]) await ctx.plugin(service)
    if (mode === 'code') await ctx.plugin(CodeRuntime)
    await ctx.plugin(Tools, { mode })
    if (root) await ctx.plugin(Persistence, { root, compression: 'none' })
    await ctx.plugin(AgentLoop, { agents: [] })
    if (meter) await ctx.plugin(TokenMeter)
    if (compaction) await ctx.plugin(Compaction, compaction)
    if (invariants) {
      await ctx.plugin(Invariants)
      for (const name of CHECKED) await ctx.plugin(await import(`@deepseek-ai/dsh-${name}/invariant`))
    }
    ctx.llm.registerAdapter([agentOptions.provider], this.model)
    for (const [name, run] of Object.entries({ work, ...tools })) this.addTool(name, run)
    await setup?.(ctx)
    this.#mounted = undefined
    await this.mount(config)
    return this
  }

  addTool(name, run) {
    this.ctx.tools.register({
      name,
      description: name,
      parameters: { type: 'object' },
      output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
      execute: async (args, exec) => run(args, exec),
      ...(typeof run === 'object' && run),
    })
  }

  /** Unloads the plugin and loads it with this config, as an edit of the profile does. `null` only unloads. */
  async mount(config = this.options.config === undefined ? {} : this.options.config) {
    await this.#mounted?.dispose()
    this.#mounted = config === null ? undefined : await this.ctx.plugin(plugin, { enabled: true, ...config })
  }

  /** Starts a session. `options` are those of the host's `agents.create`. */
  async open(options = {}) {
    const handle = await this.ctx.agents.create({
      sessionId: `session-${crypto.randomUUID()}`,
      agentOptions,
      ...options,
    })
    const chat = new Chat(this, handle)
    this.chats.push(chat)
    return chat
  }

  /** Loads a stored session, and returns its handle. */
  resume(sessionId) {
    return this.ctx.agents.resume({ resumeSessionId: sessionId, agentOptions })
  }

  /** Shuts the host down, boots a new one with `changes` to the options, and reopens every chat from disk. */
  async restart(changes: HostOptions = {}) {
    await this.close()
    this.options = { ...this.options, ...changes }
    await this.boot()
    for (const chat of this.chats) chat.handle = await this.resume(chat.id)
  }

  async close() {
    for (const session of this.ctx.sessions.list()) await this.ctx.sessions.flush(session)
    await this.ctx.fiber.dispose()
  }
}
