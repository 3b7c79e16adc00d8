/** Names nodes in the transcript, whose events hold only their ids. */

import { nodeAt } from './model/nodes.ts'
import { usePage } from './page.ts'

/** Each id with its title, as far as the outline has it. A push that leaves these as they are renders nothing. */
export function useNames(ids: readonly string[]): string {
  return usePage().useView('taskTreeOutline', (outline) =>
    ids.map((id) => `${id} ${nodeAt(outline?.goals ?? [], id)?.title ?? ''}`.trim()).join('; '),
  )
}
