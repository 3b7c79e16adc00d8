/** Changes to the recorded results, which show how far the figures depend on them. */

import type { RecordedCall, Recording } from './recording.ts'

export type Variant = (call: RecordedCall) => RecordedCall

/** Each result, several times over. */
export const longer =
  (times: number): Variant =>
  (call) => ({ ...call, result: Array(times).fill(call.result).join('\n') })

const LINE_NUMBER = /^ *(\d+)[→\t]/gm
const EXIT_CODE = /^Exit code (\d+)\n?/

/** Reads, exit codes and failures in the words of DSH's own tools. */
export const inHostWords: Variant = (call) => {
  const { name, args, result, error } = call
  const code = name === 'bash' && error && EXIT_CODE.exec(result)?.[1]
  if (code) return { ...call, result: `${result.replace(EXIT_CODE, '')}\n[exit code: ${code}]` }
  if (error) return { ...call, throws: true }
  if (name !== 'read') return call
  const content = result.replace(LINE_NUMBER, '$1: ')
  return {
    ...call,
    result: `<path>${String(args.file_path)}</path>\n<type>file</type>\n<content>\n${content}\n</content>`,
  }
}

export const varied = ({ name, records }: Recording, variant: Variant): Recording => ({
  name,
  records: records.map((record) => (record.t === 'step' ? { ...record, calls: record.calls.map(variant) } : record)),
})
