/**
 * Gets a sure answer from the host's persistent shells. Such a shell stays in the folder where the model left it, keeps
 * only the start of a long output, and replies with no status both to a success and to a command that waits for input.
 */

const STATUS = /\r?\n?\[check status: (-?\d+)\]\s*(?:\[Command finished with exit code -?\d+\]\s*)?$/

const forBash = (text: string): string => `'${text.replaceAll("'", String.raw`'\''`)}'`
const forPwsh = (text: string): string => `'${text.replace(/['\u2018-\u201b]/g, '$&$&')}'`

/** A line that runs `command` in `folder`, prints the end of its output and its status, and leaves the shell as it was. */
export const forPersistentShell = (shell: string, command: string, folder: string): string =>
  shell === 'pwsh'
    ? `& (Get-Process -Id $PID).Path -NoProfile -NonInteractive -Command { Set-Location -LiteralPath ${forPwsh(folder)} -ErrorAction Stop; Invoke-Expression ${forPwsh(`${command}\nif (-not $?) { exit 1 }`)} } 2>&1 | Select-Object -Last 40; "[check status: $LASTEXITCODE]"`
    : `{ (cd -- ${forBash(folder)} && eval ${forBash(command)}) </dev/null 2>&1; printf '\\n[check status: %s]' $?; } | tail -c 4000`

/** The output and exit status in the reply to such a line. A command that did not end has no status. */
export function statusFromPersistentShell(reply: string): { text: string; code: number | undefined } {
  const status = STATUS.exec(reply)
  return { text: reply.slice(0, status?.index), code: status ? Number(status[1]) : undefined }
}
