/** What the person is asked before a node's check runs, and why it refused a `done`. */

import type { TreeNode } from '../../machines/index.ts'
import type { Output, ShellRun } from '../host/run-shell.ts'
import { LIMITS, TOOLS } from '../protocol/contract.ts'
import { lines, safeCut } from '../protocol/strings.ts'
import { checkLine } from './node.ts'

export const CHECK_OPENING = 'Refused (check-unmet).'
/** Of each of standard output and standard error. */
const MAX_OUTPUT = 2000

/** What a page would hide, or take for a space or a change of direction; and the sign that stands for a line break. */
const UNSEEN = /[\p{C}\p{Default_Ignorable_Code_Point}⏎]|[^\S ]/gu

const signFor = (character: string): string =>
  character === '\n' ? ' ⏎ ' : `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`

/** The whole command comes last, on one line. */
export const checkQuestion = ({ id, check }: TreeNode): string =>
  `The check of ${id} needs approval to run: ${check.replace(UNSEEN, signFor)}`

export const checkUnseen = (node: TreeNode): string =>
  lines(
    `${CHECK_OPENING} ${node.id} has a check that you had not been shown, so it was not run. Read it, and call ${TOOLS.done} again to run it.`,
    checkLine(node),
  )

function verdictOf(run: ShellRun): string {
  switch (run.ending) {
    case 'exited':
      return `failed with exit code ${run.code}`
    case 'timedOut':
      return `ran out of time and was ended; it has ${LIMITS.checkMinutes} minutes at most`
    case 'killed':
      return 'was cut short'
    case 'denied':
      return 'was denied access by the sandbox'
    case 'refused':
      return 'was refused or stopped by the host'
    case 'noShell':
      return 'cannot run, since you have no shell tool here'
  }
}

function endOf({ text, spillPath }: Output): string {
  const whole = text.trimEnd()
  if (whole.length <= MAX_OUTPUT) return whole
  return lines(`…${whole.slice(safeCut(whole, whole.length - MAX_OUTPUT))}`, spillPath && `(All of it: ${spillPath})`)
}

export function checkFailed(node: TreeNode, run: ShellRun): string {
  const advice = run.ending === 'exited' ? 'Fix the cause and call' : 'Once it can run, call'
  return lines(
    `${CHECK_OPENING} The check of ${node.id} ${verdictOf(run)}.`,
    checkLine(node),
    ...run.outputs.map(endOf),
    `${advice} ${TOOLS.done} again. If the check itself is wrong, change it with ${TOOLS.update}.`,
  )
}
