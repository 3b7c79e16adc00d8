/** Makes numbered changes, each from the file as it sees it. If that view is stale, a change fails or undoes another. */

import { call } from '../../../scripts/dsh/script.ts'
import { randomFrom } from '../random.ts'
import { codeOf, rangesOf, type Job, type Worker } from './job.ts'
import { pathOf } from './view.ts'

const LAST = /export const last = \w+$/

/** The change adds a constant that builds on the file's latest one. */
function changeOf(content: string, part: number) {
  const [old_string] = LAST.exec(content)!
  const new_string = `export const change${part} = ${old_string.split(' = ')[1]} + 1\nexport const last = change${part}`
  return { old_string, new_string, content: content.replace(old_string, new_string) }
}

const editor: Worker = ({ orders, text, calls, files }, [from, to]) => {
  // It goes on after the latest change that anything in the request mentions.
  const made = Math.max(from - 1, ...Array.from(text.matchAll(/\bchange(\d+)/g), ([, part]) => Number(part)))
  if (['edit', 'write'].includes(calls.at(-1)?.name ?? '') && made >= from)
    return call('bash', { command: 'make test' })
  if (made >= to) return undefined
  const [tool, path] = orders[made + 1].split(' ')
  const seen = files.get(pathOf(path))
  if (seen === undefined) return call('read', { file_path: path })
  const { content, ...edit } = changeOf(seen, made + 1)
  // Models name one file in several ways.
  return call(tool, { file_path: pathOf(path), ...(tool === 'write' ? { content } : edit) })
}

/** Most changes are to the file of the change before, and one in five writes its file whole. */
export function editJob(seed: number, { count, size, changes, output = 3000 }): Job {
  const random = randomFrom(seed)
  const paths = Array.from({ length: count }, (_, at) => `src/area-${at}.ts`)
  const files = Object.fromEntries(
    paths.map((path, at) => [path, `${codeOf(`area${at}`, size * (0.25 + 1.5 * random()))}\nexport const last = 0`]),
  )
  const changed = { ...files }
  let path = paths[0]
  const parts = Array.from({ length: changes }, (_, at) => {
    if (random() < 0.45) path = paths[Math.floor(random() * count)]
    changed[path] = changeOf(changed[path], at + 1).content
    return `${random() < 0.2 ? 'write' : 'edit'} ${path}`
  })
  return {
    worker: editor,
    orders: ['Add a constant to each of these in turn, and run the tests after each.', ...parts],
    tasks: rangesOf(changes, Math.ceil(changes / 5)),
    files,
    changed,
    shell: () => 'ok - a test passed\n'.repeat(output / 19),
  }
}
