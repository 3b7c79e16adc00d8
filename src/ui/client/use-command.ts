/** Runs `/task-tree` commands for a component, one at a time, and keeps the latest refusal. */

import { useEffect, useRef, useState } from 'react'
import { usePage, type Reply } from './model/page.ts'

export interface Commander {
  readonly pending: boolean
  readonly refusal: string | undefined
  readonly dismiss: () => void
  /** Runs lines in turn until one is refused, and tells whether none was. Never rejects. */
  readonly run: (...lines: string[]) => Promise<boolean>
}

export function useCommand(): Commander {
  const { command, useConnection } = usePage()
  const [pending, setPending] = useState(false)
  const [refusal, setRefusal] = useState<Reply>()
  const isRunning = useRef(false)
  // That the host could not be reached is no longer news once it is back.
  useEffect(() => setRefusal((shown) => (shown?.unsent ? undefined : shown)), [useConnection()])

  async function firstRefusal([line, ...rest]: readonly string[]): Promise<Reply | undefined> {
    const reply = line === undefined ? undefined : await command(line)
    return reply?.ok ? firstRefusal(rest) : reply
  }

  async function run(...lines: string[]): Promise<boolean> {
    if (isRunning.current) return false
    setPending((isRunning.current = true))
    setRefusal(undefined)
    const refused = await firstRefusal(lines)
    setPending((isRunning.current = false))
    setRefusal(refused)
    return !refused
  }

  return { pending, refusal: refusal?.text, dismiss: () => setRefusal(undefined), run }
}
