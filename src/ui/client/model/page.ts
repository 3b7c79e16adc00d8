/** What a component may ask of DSH's page, the same on every host version. */

import { createContext, useContext } from 'react'
import type { SwitchKey } from '../../../config.ts'
import type { ToolCall } from '../../../host/entry.ts'
import type { Answers, Question, RunView, Setup, Switch } from '../../panel/views.ts'
import type { Translate } from '../locales/index.ts'

export interface Reply {
  readonly ok: boolean
  readonly text: string
  /** The command never reached the host. */
  readonly unsent?: true
}

/** A `/task-tree` line in the transcript. One that is still running has no reply. */
export interface ShownCommand {
  readonly line: string
  readonly reply?: Reply
}

/** A call in the transcript. One that is still running has no reply. */
export interface ShownCall extends ToolCall {
  readonly reply?: Reply
}

/** A summary, stub or digest that took the place of some messages. */
export interface Fold {
  readonly kind: 'summary' | 'stub' | 'digest'
  readonly nodes: readonly string[]
  /** Its place in the log, and how many messages it took out. */
  readonly seq: number
  readonly hidden: number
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
  /** The session's id. */
  readonly session: string
  /** Picks from the pushed value, which is `undefined` until the host has sent one, and while the plugin is off. */
  readonly useRun: <T>(pick: (run: RunView | undefined) => T) => T
  /** Asks the host about this session, which changes nothing. */
  readonly ask: <Q extends Question>(question: Q, about?: string) => Promise<Answers[Q]>
  /** Runs `/task-tree <line>` in this session. Never rejects. */
  readonly command: (line: string) => Promise<Reply>
  /** Counts the times that the page has connected to the host. */
  readonly useConnection: () => number
  /** Whether the session has had no turn. Until it has, DSH shows no transcript and no tab. */
  readonly useIsBlank: () => boolean
  /** The reply to the latest `/task-tree` command that this page ran in this session. */
  readonly useLastReply: () => Reply | undefined
  /** The session's working folder. */
  readonly folder: () => string | undefined
}

export const PageContext = createContext<Page | null>(null)

export function usePage(): Page {
  const page = useContext(PageContext)
  if (!page) throw new Error('A task tree component was rendered outside its place on the page.')
  return page
}
