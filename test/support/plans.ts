/** Plan files for tests: the samples, a short picture of a draft, and generators of awkward text. */

import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import * as fc from 'fast-check'
import { readPlan } from '../../src/plan-files/read-plan.ts'
import { readImportedPlan, writeImportedPlan } from '../../src/protocol/imported-plan.ts'

export const fixturePath = (name): string => fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url))
export const sample = (name): string => readFileSync(fixturePath(`plans/${name}`), 'utf8')

/** A file's goal as the log would keep it, and the remarks on it. A refusal is thrown without the file's name. */
export function reading(text, path = 'file.md', tag?) {
  try {
    const { remarks, ...plan } = readPlan(text, path, tag)
    return { ...readImportedPlan(writeImportedPlan(plan), '')!, remarks }
  } catch (error) {
    throw Object.assign(error, { message: error.message.replace(`\nFile: ${path}`, '') })
  }
}

const MARKS = { done: '+', dropped: '-' }

/** For example `Goal(+Done task, Open task(-Dropped step))`. */
export const shapeOf = ({ title, closed, children }): string =>
  `${MARKS[closed?.as] ?? ''}${title}${children?.length ? `(${children.map(shapeOf).join(', ')})` : ''}`

const SYNTAX = [
  Array.from('\n\n\n\r\t\0 \u00a0\u3000\u2028\u0085\ufeff\u202e\u001b#>*_`~\\&<[]|=-：①😀文a'),
  ['\ud83d', '\ude00', '\r\n', '\n\n', '    ', '- ', '1. ', '1.1 ', '一、', '• ', '# ', '## ', ' #', '> ', '---'],
  ['===', '[ ] ', '[x] ', '[-] ', '[/] ', '【x】', '✅', '~~', '**', '```', '````', '~~~', '![a](b)', '[a]: b'],
  ['<!--', '-->', '<pre>', '<b>', '&#13;', '&#38;', '&amp;', '&#', '35;', 'title: x', '{"'],
  ['Detail:', 'Check: `x`', 'Result: ', 'Done by the model:', 'Dropped by the person.', 'Notes', 'Tasks'],
  ['2. ', '2.1 ', '(DONE)', '* ', 'Implementation Plan', '_Requirements: 1', 'Rollback', 'Done', '```md'],
  ['Waits for: x', 'Note by the model: x', 'Once done by the model.', 'Reopened for: x', '\u001b[31m'],
  '<!-- dsh-tree-task-machine plan, format 1 -->',
  '<!-- dsh-tree-task-machine plan, format 2 -->',
].flat()

/** Text made of all that means something to Markdown or to the plan format. */
export const hostileText = fc
  .array(
    fc.oneof(
      { arbitrary: fc.constantFrom(...SYNTAX), weight: 9 },
      { arbitrary: fc.string({ unit: 'binary', maxLength: 3 }), weight: 1 },
    ),
    { maxLength: 10 },
  )
  .map((parts) => parts.join(''))

const STARTS = [
  ['', '', '', '- ', '- ', '- ', '* ', '- [ ] ', '- [ ] ', '- [x] ', '- [-] ', '1. ', '2) ', '1.1 ', 'a. '],
  ['一、', '• ', '## ', '### ', '> ', 'Result: ', 'Detail: ', '| ', '<b> '],
].flat()
const WHOLE_LINES = [
  '',
  '',
  '',
  '---',
  '## Notes',
  '## Tasks',
  '**Bold**',
  'Check: `x`',
  '```\n- code\n```',
  '<!-- c -->',
]
const margin = fc.constantFrom('', '', '', ' ', '  ', '  ', '    ', '\t', '      ', '\u3000')

/** A file of jumbled lines, and the words in it, each of which is unique. */
export const jumbledPlan = fc
  .tuple(
    fc.constantFrom('# Goal\n', '# Goal\n', 'Intro\n# Goal\n', ''),
    fc.array(fc.tuple(margin, fc.constantFrom(...STARTS), fc.option(fc.constantFrom(...WHOLE_LINES), { freq: 2 })), {
      minLength: 1,
      maxLength: 16,
      size: 'max',
    }),
  )
  .map(([top, rows]) => ({
    text:
      top +
      rows.map(([indent, start, more], at) => `${indent}${start}w${at}w${more === null ? '' : `\n${more}`}`).join('\n'),
    words: rows.map((_, at) => `w${at}w`),
  }))
