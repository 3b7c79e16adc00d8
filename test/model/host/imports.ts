/** An export, whose goal stays open when all its tasks are closed, and the draft that it stands for. */

import { writeFileSync } from 'node:fs'

const CLOSED = {
  x: { as: 'done', text: 'Ticked.', by: 'person', check: 'none' },
  '-': { as: 'dropped', text: '', by: 'person', check: 'none' },
}

/** Each task is a list of boxes: its own, then its steps'. A closed task's open steps are closed as it is. */
export function writePlanFile(path: string, tasks: string[][]) {
  const item = (title, box, indent) => ({
    draft: { title, closed: CLOSED[box] },
    lines: [`${indent}- [${box}] ${title}`],
  })
  const items = tasks.map(([box, ...boxes]) => {
    const task = item('Task', box, '')
    const steps = boxes.map((own) => item('Step', own === ' ' ? box : own, '  '))
    const draft = { ...task.draft, children: steps.map((step) => step.draft) }
    return { draft, lines: [...task.lines, ...steps.flatMap((step) => step.lines)] }
  })
  writeFileSync(
    path,
    [
      '<!-- dsh-tree-task-machine plan, format 1 -->',
      '# Imported',
      '',
      ...items.flatMap(({ lines }) => lines),
      '',
    ].join('\n'),
  )
  return { title: 'Imported', children: items.map(({ draft }) => draft) }
}
