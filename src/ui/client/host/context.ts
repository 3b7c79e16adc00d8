/**
 * The part of DSH's browser services that the panel uses. The host's own types differ by version, and not all are
 * published. This folder is the only browser code that knows these shapes.
 */

import type { ComponentType } from 'react'
import type { Dictionary, Translate } from '../locales/index.ts'
import type { HostForm } from './form.ts'
import type { RowRegistry } from './rows.ts'
import type { Outcome } from './transcript.ts'

/** The services that the host starts before `apply`. */
export const inject = ['slots', 'locale', 'connection', 'sessions', 'remote', 'remote.commands']

export interface SlotOptions {
  readonly name: string
  readonly id?: string
  readonly key?: string
  readonly order?: number
  /** Of two entries with one key, the lower is drawn. The default is 0. */
  readonly priority?: number
  readonly label?: () => string
  readonly locale?: string
}

type Result<Value> =
  | { readonly ok: true; readonly value?: Value }
  | { readonly ok: false; readonly error: { readonly message: string } }

export interface ClientContext {
  effect(start: () => () => void): void
  inject(services: readonly string[], start: (scope: ClientContext) => void): void
  get(service: 'uiConversation'): object | undefined
  on(event: 'connection/reset', listener: () => void): void
  on(event: 'command/executed', listener: (sessionId: string, name: string, result: Outcome) => void): void
  readonly slots: {
    inject(name: string, register: () => unknown): void
    register<Props>(options: SlotOptions, component: ComponentType<Props>): unknown
  }
  readonly locale: {
    register(namespace: string, dictionaries: Record<string, Dictionary>): () => void
    bind(namespace: string): Translate
  }
  readonly sessions: {
    readonly list?: { getSnapshot(): { readonly byId?: Record<string, { readonly cwd?: string }> } }
  }
  readonly connection: {
    readonly rpc: { call(channel: string, endpoint: string, payload: object): Promise<Result<unknown>> }
  }
  readonly remote: {
    $on?(event: 'commands/change', listener: () => void): () => void
    readonly commands: {
      execute(sessionId: string, line: string, attachments: []): Promise<Result<{ readonly result: Outcome }>>
    }
  }
  /** DSH 0.1.0 has the first, and later hosts the second. */
  readonly conversationEvents: RowRegistry
  readonly uiConversation: { readonly events: RowRegistry }
  /** From DSH 0.1.7. */
  readonly configForms: { get(row: string): HostForm }
}
