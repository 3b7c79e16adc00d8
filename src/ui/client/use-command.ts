/** Runs `/task-tree` commands for a component, one at a time, and keeps the latest refusal. */

import { useState } from 'react'
import { usePage } from './page.ts'

export interface Commander {
  readonly pending: boolean
  readonly refusal: string | undefined
  readonly dismiss: () => void
  /** `then` gets the reply of a command that succeeds. */
  readonly run: (line: string, then?: (reply: string) => void) => void
}

export function useCommand(): Commander {
  const { command } = usePage()
  const [state, setState] = useState<{ pending: boolean; refusal?: string }>({ pending: false })
  return {
    pending: state.pending,
    refusal: state.refusal,
    dismiss: () => setState({ pending: false }),
    run(line, then) {
      if (state.pending) return
      setState({ pending: true })
      void command(line).then(({ ok, text }) => {
        setState({ pending: false, refusal: ok ? undefined : text })
        if (ok) then?.(text)
      })
    },
  }
}
