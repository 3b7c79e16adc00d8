/** The places on DSH's page that take a component, and the `Page` that each component gets there. */

import { memo, useMemo, type ComponentType, type ReactNode } from 'react'
import { COMMAND, PLUGIN } from '../../../protocol/contract.ts'
import { RUN_KEY, type Switch } from '../../panel/views.ts'
import { DICTIONARIES, type Translate } from '../locales/index.ts'
import { PageContext, type Fold, type Notice, type Page, type ShownCall, type ShownCommand } from '../model/page.ts'
import { commandsOn } from './commands.ts'
import type { ClientContext, SlotOptions } from './context.ts'
import { followForm } from './form.ts'
import { useGathered, type UseProjection } from './gathered.ts'
import { askerOn } from './questions.ts'
import { defineRows, FOLD_ROW, NOTICE_ROW } from './rows.ts'
import { followSetup } from './setup.ts'
import { storeOf } from './store.ts'
import { callOf, commandOf, type CallBlock, type CommandNode } from './transcript.ts'

/** The settings page belongs to no session, so it gets only `t`, and asks for nothing that needs the others. */
interface SlotProps {
  readonly t: Translate
  readonly sessionId: string
  readonly useProjection: UseProjection
  readonly useSession: <T>(pick: (session: { readonly blank: boolean }) => T) => T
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
  commandRow(component: ComponentType<{ command: ShownCommand }>): void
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

  const commands = commandsOn(ctx)
  const connection = storeOf(0)
  ctx.on('connection/reset', () => connection.set(connection.get() + 1))

  const pageOf = ({ t, sessionId, useProjection, useSession }: SlotProps): Page => ({
    t,
    useSwitch,
    useSetup: setup.useWatched,
    useForm,
    session: sessionId,
    useRun(pick) {
      const isOff = useSwitch() === 'off'
      return useProjection(RUN_KEY, (run) => pick(isOff ? undefined : run))
    },
    ask: askerOn(ctx, sessionId),
    command: (line) => commands.run(t, sessionId, line),
    useConnection: connection.use,
    useIsBlank: () => useSession(({ blank }) => blank),
    useLastReply: () => commands.useLastReply(sessionId),
    folder: () => ctx.sessions.list?.getSnapshot().byId?.[sessionId]?.cwd,
  })

  function Provided({ children, ...slot }: SlotProps & { children: ReactNode }): ReactNode {
    const page = useMemo(() => pageOf(slot), [slot.t, slot.sessionId, slot.useProjection, slot.useSession])
    return (
      <PageContext.Provider key={slot.sessionId} value={page}>
        {children}
      </PageContext.Provider>
    )
  }

  function register<Props>(options: SlotOptions, Entry: ComponentType<Props>): void {
    ctx.slots.inject(options.name, () => ctx.slots.register({ ...options, locale: PLUGIN }, Entry))
  }

  const fill = <Own,>(options: SlotOptions, render: (props: Own) => ReactNode): void =>
    register(options, (props: SlotProps & Own) => <Provided {...props}>{render(props)}</Provided>)

  /** For what follows the run. It does not render whenever its place does. */
  function fillLive(options: SlotOptions, content: ReactNode): void {
    const Still = memo((slot: SlotProps) => <Provided {...slot}>{content}</Provided>)
    register(options, ({ t, sessionId, useProjection, useSession }: SlotProps) => (
      <Still {...{ t, sessionId, useSession }} useProjection={useGathered(useProjection, sessionId)} />
    ))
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
    dock: (Dock) => fillLive({ name: 'conversation.input.dock', id: PLUGIN, order: 15 }, <Dock />),
    tab: (Tab) =>
      fillLive(
        { name: 'conversation.view', id: PLUGIN, order: 20, label },
        // With this attribute the host gives the tab a fixed height, and floats the composer over it.
        <div className="tt-view" data-conversation-composer-overlay="">
          <Tab />
        </div>,
      ),
    settings: (Settings) => fill({ name: 'settings.section', id: PLUGIN, order: 50, label }, () => <Settings />),
    pluginPage: (Switches) => fill({ name: 'plugins.bundle.config', key: PLUGIN }, () => <Switches />),
    rows(FoldRow, NoticeRow) {
      ctx.inject(['conversationEvents'], (scope) => defineRows(scope.conversationEvents))
      ctx.inject(['uiConversation'], (scope) => defineRows(scope.uiConversation.events))
      const name = 'conversation.chat.node'
      fill<{ node: { data: Fold } }>({ name, key: FOLD_ROW }, ({ node }) => <FoldRow fold={node.data} />)
      fill<{ node: { data: Notice } }>({ name, key: NOTICE_ROW }, ({ node }) => <NoticeRow notice={node.data} />)
    },
    commandRow: (Row) =>
      fill<{ node: CommandNode }>({ name: 'conversation.chat.commandview', key: COMMAND }, ({ node }) => (
        <Row command={commandOf(node)} />
      )),
    toolCards(tools, Card) {
      // Two cards for one tool at one priority are an error, and dsh-tree-task-flow has tools of the same names.
      for (const name of tools)
        fill<{ block: CallBlock }>({ name: 'tool.call.toolview', key: name, priority: 1 }, ({ block }) => (
          <Card call={{ ...callOf(block), name }} />
        ))
    },
  }
}
