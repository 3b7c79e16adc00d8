/** The places on DSH's page that take a component, and the `Page` that each component gets there. */

import { useMemo, type ComponentType, type ReactNode } from 'react'
import { COMMAND, PLUGIN } from '../../../protocol/contract.ts'
import type { Switch } from '../../panel/views.ts'
import { DICTIONARIES, type Translate } from '../locales/index.ts'
import { PageContext, type Fold, type Notice, type Page, type Reply, type ShownCall } from '../page.ts'
import type { ClientContext, SlotOptions } from './context.ts'
import { followForm } from './form.ts'
import { defineRows, FOLD_ROW, NOTICE_ROW } from './rows.ts'
import { followSetup } from './setup.ts'
import { callOf, callsOf, type CallBlock, type Chat } from './transcript.ts'

/** The settings page belongs to no session, so it gets only `t`, and asks for nothing that needs the others. */
interface SlotProps {
  readonly t: Translate
  readonly sessionId: string
  readonly useProjection: Page['useView']
}

export interface Places {
  styles(css: string): void
  dock(component: ComponentType): void
  tab(component: ComponentType): void
  settings(component: ComponentType): void
  /** The plugin's own page among DSH's Plugins, from 0.1.7. */
  pluginPage(component: ComponentType): void
  rows(fold: ComponentType<{ fold: Fold }>, notice: ComponentType<{ notice: Notice }>): void
  toolCards(tools: readonly string[], component: ComponentType<{ call: ShownCall }>): void
}

async function execute(ctx: ClientContext, t: Translate, sessionId: string, line: string): Promise<Reply> {
  const unsent = (cause: string): Reply => ({ ok: false, text: t('command.unsent', { cause }) })
  try {
    const answer = await ctx.remote.commands.execute(sessionId, `/${COMMAND} ${line}`, [])
    if (!answer.ok) return unsent(answer.error.message)
    if (!answer.value) return { ok: false, text: t('command.missing') }
    const { kind, text = '' } = answer.value.result
    return { ok: kind === 'success', text }
  } catch (error) {
    return unsent(String(error))
  }
}

function chatOf(ctx: ClientContext, sessionId: string): Chat | undefined {
  const binding = ctx.sessions.binding(sessionId)
  if (!binding) return undefined
  return (
    binding.session.getSnapshot().chat ?? ctx.get('uiConversation')?.binding(sessionId).target('chat').getSnapshot()
  )
}

export function placesOn(ctx: ClientContext): Places {
  ctx.effect(() => ctx.locale.register(PLUGIN, DICTIONARIES))
  const label = (): string => ctx.locale.bind(PLUGIN)('name')
  const [setup, useForm] = [followSetup(ctx), followForm(ctx)]
  // The page of DSH Desktop has no tag, and that of DSH before 0.1.7 no form.
  function useSwitch(): Switch | undefined {
    const [tag, form] = [setup.use(), useForm()]
    if (tag === 'unloaded') return 'off'
    const values = form?.values ?? tag?.settings
    return values && (values.enabled ? 'on' : 'off')
  }

  const pageOf = ({ t, sessionId, useProjection }: SlotProps): Page => ({
    t,
    useSwitch,
    useSetup: setup.useWatched,
    useForm,
    useView: useProjection,
    command: (line) => execute(ctx, t, sessionId, line),
    calls: () => callsOf(chatOf(ctx, sessionId)),
    folder: () => ctx.sessions.list?.getSnapshot().byId?.[sessionId]?.cwd,
  })

  function fill<Own>(options: SlotOptions, render: (props: Own) => ReactNode): void {
    function Entry(props: SlotProps & Own): ReactNode {
      const { t, sessionId, useProjection } = props
      const page = useMemo(() => pageOf({ t, sessionId, useProjection }), [t, sessionId, useProjection])
      return (
        <PageContext.Provider key={sessionId} value={page}>
          {render(props)}
        </PageContext.Provider>
      )
    }
    ctx.slots.inject(options.name, () => ctx.slots.register({ ...options, locale: PLUGIN }, Entry))
  }

  return {
    styles: (css) =>
      ctx.effect(() => {
        const sheet = document.head.appendChild(Object.assign(document.createElement('style'), { textContent: css }))
        // The host's loader gives an unmarked sheet to the next plugin that it loads.
        sheet.dataset.plugin = PLUGIN
        return () => sheet.remove()
      }),
    // The host's own are the to-do list at 0, the goal at 10 and the queue at 20.
    dock: (Dock) => fill({ name: 'conversation.input.dock', id: PLUGIN, order: 15 }, () => <Dock />),
    tab: (Tab) =>
      fill({ name: 'conversation.view', id: PLUGIN, order: 20, label }, () => (
        // With this attribute the host gives the tab a fixed height, and floats the composer over it.
        <div className="tt-view" data-conversation-composer-overlay="">
          <Tab />
        </div>
      )),
    settings: (Settings) => fill({ name: 'settings.section', id: PLUGIN, order: 50, label }, () => <Settings />),
    pluginPage: (Switches) => fill({ name: 'plugins.bundle.config', key: PLUGIN }, () => <Switches />),
    rows(FoldRow, NoticeRow) {
      ctx.inject(['conversationEvents'], (scope) => defineRows(scope.conversationEvents))
      ctx.inject(['uiConversation'], (scope) => defineRows(scope.uiConversation.events))
      const name = 'conversation.chat.node'
      fill<{ node: { data: Fold } }>({ name, key: FOLD_ROW }, ({ node }) => <FoldRow fold={node.data} />)
      fill<{ node: { data: Notice } }>({ name, key: NOTICE_ROW }, ({ node }) => <NoticeRow notice={node.data} />)
    },
    toolCards(tools, Card) {
      // Two cards for one tool at one priority are an error, and dsh-tree-task-flow has tools of the same names.
      for (const name of tools)
        fill<{ block: CallBlock }>({ name: 'tool.call.toolview', key: name, priority: 1 }, ({ block }) => (
          <Card call={{ ...callOf(block), name }} />
        ))
    },
  }
}
