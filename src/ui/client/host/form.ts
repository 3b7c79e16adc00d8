/** Follows and writes the plugin's switches, on a host whose settings can be written. */

import type { SwitchKey } from '../../../config.ts'
import { ROW } from '../../../protocol/contract.ts'
import type { Form } from '../model/page.ts'
import type { ClientContext } from './context.ts'
import { storeOf } from './store.ts'

export interface HostForm {
  getSnapshot(): { readonly status: string; readonly writable: boolean; readonly value?: Form['values'] }
  subscribe(listener: () => void): () => void
  set(key: SwitchKey, on: boolean): Promise<boolean>
}

function formOf(host: HostForm): Form | undefined {
  const { status, writable, value } = host.getSnapshot()
  if (status !== 'ready' || !value) return undefined
  return { values: value, writable, set: (key, on) => host.set(key, on).catch(() => false) }
}

/** Returns a hook, which gives `undefined` for as long as the host offers no form. */
export function followForm(ctx: ClientContext): () => Form | undefined {
  const form = storeOf<Form | undefined>(undefined)
  ctx.inject(['configForms'], (scope) => {
    const host = scope.configForms.get(ROW)
    form.set(formOf(host))
    scope.effect(() => host.subscribe(() => form.set(formOf(host))))
  })
  return form.use
}
