/** Mounts the plugin so that the CPU time in each of its hooks is counted, apart from the host's. */

import * as plugin from '../../../src/index.ts'

/** The process's CPU time in milliseconds. Unlike the clock, it does not run while other programs do. */
export const cpuTime = ({ user, system } = process.cpuUsage()): number => (user + system) / 1000

export class Stopwatch {
  #spent = new Map<string, number>()
  /** The hooks that are running, innermost last. Only that one is charged. */
  readonly #running: string[] = []
  #since = 0

  get inPlugin(): boolean {
    return this.#running.length > 0
  }

  /** The time in each hook since the last lap. */
  lap(): Map<string, number> {
    const spent = this.#spent
    this.#spent = new Map()
    return spent
  }

  enter(hook: string): void {
    this.#charge()
    this.#running.push(hook)
  }

  leave(): void {
    this.#charge()
    this.#running.pop()
  }

  #charge(): void {
    const [now, hook] = [cpuTime(), this.#running.at(-1)]
    if (hook) this.#spent.set(hook, (this.#spent.get(hook) ?? 0) + now - this.#since)
    this.#since = now
  }
}

/** `object`, with some members replaced. */
const overriding = (object, members) =>
  new Proxy(object, {
    get(_, key) {
      const value = Object.hasOwn(members, key) ? members[key]() : object[key]
      return typeof value === 'function' ? value.bind(object) : value
    },
  })

/** A context that times whatever the plugin registers with it. */
function watched(ctx, watch: Stopwatch) {
  const timed =
    (hook, run) =>
    (...args) => {
      watch.enter(hook)
      try {
        return run(...args)
      } finally {
        watch.leave()
      }
    }
  const awaited = (hook, run) => (input, next?) => {
    watch.enter(hook)
    // The watch stops while the rest of the host's chain runs.
    const paused = () => (watch.leave(), next().finally(() => watch.enter(hook)))
    return run(input, next && paused).finally(() => watch.leave())
  }
  const registering = (service, change) =>
    overriding(service, {
      register: () => (definition) => service.register({ ...definition, ...change(definition) }),
      guard: () => (judge) => service.guard(timed('gate', judge)),
    })
  return overriding(ctx, {
    on: () => (name, listener, options) =>
      ctx.on(name, name === 'agent/pre-step' ? awaited('pre-step', listener) : timed('events', listener), options),
    inject: () => (services, use) => ctx.inject(services, (scope) => use(watched(scope, watch))),
    tools: () => registering(ctx.tools, ({ name, execute }) => ({ execute: timed(name, execute) })),
    commands: () => registering(ctx.commands, ({ handler }) => ({ handler: awaited('command', handler) })),
    sessionProjections: () =>
      registering(ctx.sessionProjections, ({ apply, view }) => ({
        apply: timed('panel', apply),
        view: timed('panel', view),
      })),
  })
}

/** Options for a test host that runs the plugin, with default settings, under `watch`. */
export const underWatch = (watch: Stopwatch) => ({
  config: null,
  invariants: false,
  setup: (ctx) =>
    ctx.plugin({ ...plugin, apply: (own, config) => plugin.apply(watched(own, watch), config) }, { enabled: true }),
})
