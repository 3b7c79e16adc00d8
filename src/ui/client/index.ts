/** The browser half: it puts each part in its place on DSH's page, and holds no logic of its own. */

import { TOOLS } from '../../protocol/contract.ts'
import { CommandRow } from './command-row.tsx'
import { Dock } from './dock.tsx'
import { FoldRow } from './fold-row.tsx'
import type { ClientContext } from './host/context.ts'
import { placesOn } from './host/places.tsx'
import { NoticeRow } from './notice-row.tsx'
import { PluginPage, Settings } from './settings.tsx'
import { Tab } from './tab.tsx'
import { ToolCard } from './tool-card.tsx'

/** The style sheets, which the build puts here. */
declare const STYLES: string

export { inject } from './host/context.ts'

export function apply(ctx: ClientContext): void {
  const place = placesOn(ctx)
  place.styles(STYLES)
  place.dock(Dock)
  place.tab(Tab)
  place.settings(Settings)
  place.pluginPage(PluginPage)
  place.rows(FoldRow, NoticeRow)
  place.commandRow(CommandRow)
  place.toolCards(Object.values(TOOLS), ToolCard)
}
