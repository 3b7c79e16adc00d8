/** What a component may ask of DSH's page, the same on every host version. */

import { createContext, useContext } from 'react'
import type { SwitchKey } from '../../config.ts'
import type { ToolCall } from '../../host/entry.ts'
import type { Setup, Switch, Views } from '../panel/views.ts'
import type { Translate } from './locales/index.ts'

export interface Reply {
  readonly ok: boolean
  readonly text: string
}

/** A call in the transcript. One that is still running has no reply. */
export interface ShownCall extends ToolCall {
  readonly reply?: Reply & { readonly seq: number }
}

/** A summary, stub or digest that took the place of some messages. */
export interface Fold {
  readonly kind: 'summary' | 'stub' | 'digest'
  readonly nodes: readonly string[]
  readonly hidden: readonly number[]
  /** Tokens that left. Unknown when the page's part of the log begins just after the price. */
  readonly folded: number | undefined
  readonly kept: number
  readonly text: string
}

/** Something that the plugin told the model. An `urgent` one concerns the person too. */
export interface Notice {
  readonly caption: string
  readonly text: string
  readonly urgent: boolean
}

export interface Form {
  readonly values: Readonly<Record<SwitchKey, boolean>>
  readonly writable: boolean
  /** Saves one switch in the profile, and tells whether the host took it. Never rejects. */
  readonly set: (key: SwitchKey, on: boolean) => Promise<boolean>
}

export interface Page {
  readonly t: Translate
  /** Whether the plugin is on; `undefined` on a host that does not say. */
  readonly useSwitch: () => Switch | undefined
  /** The settings in force, or that DSH no longer has the plugin loaded; `undefined` on a host that does not say. */
  readonly useSetup: () => Setup | 'unloaded' | undefined
  /** The plugin's switches; `undefined` on a host whose settings a page cannot write. */
  readonly useForm: () => Form | undefined
  /** Picks from a pushed value, which is `undefined` until the host has sent one. */
  readonly useView: <Key extends keyof Views, T>(key: Key, pick: (view: Views[Key] | undefined) => T) => T
  /** Runs `/task-tree <line>` in this session. Never rejects. */
  readonly command: (line: string) => Promise<Reply>
  /** The calls in the part of the transcript that the page has loaded. */
  readonly calls: () => readonly ShownCall[]
  /** The session's working folder. */
  readonly folder: () => string | undefined
}

export const PageContext = createContext<Page | null>(null)

export function usePage(): Page {
  const page = useContext(PageContext)
  if (!page) throw new Error('A task tree component was rendered outside its place on the page.')
  return page
}
