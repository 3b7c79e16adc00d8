import { describe, expect, it } from 'vitest'
import { quoteOf } from '../../src/text/calls.ts'

const quotedEdit = (old_string, new_string) =>
  quoteOf(
    {
      number: 1,
      name: 'edit',
      input: { file_path: '/w/a.js', old_string, new_string },
      files: [{ path: '/w/a.js', does: 'edit' }],
    } as never,
    '/w',
  )
    .split('\n')
    .slice(1, -1)

describe('a quoted edit', () => {
  it.each([
    ['at its start', 'a\nb', 'x\nb', ['-a', '+x', ' b']],
    ['after lines that stay', 'a\nb\nc', 'a\nx\nc', [' a', '-b', '+x', ' c']],
    ['at its end', 'a\nb', 'a', [' a', '-b']],
    ['that only adds', 'a', 'a\nx', [' a', '+x']],
    ['at each of two places', 'a\nb\nc', 'x\nb\ny', ['-a', '+x', ' b', '-c', '+y']],
    ['that adds a line like another', 'a\n}', 'a\n}\nx\n}', [' a', ' }', '+x', '+}']],
    ['that removes a line like another', 'a\n}\nb\n}', 'a\n}', [' a', ' }', '-b', '-}']],
  ])('shows a change %s in its place', (_, before, after, rows) => {
    expect(quotedEdit(before, after)).toEqual(rows)
  })

  it('has all the new text of a long rewrite, and only the ends of the old', () => {
    const [before, after] = ['old', 'new'].map((word) => Array.from({ length: 500 }, (_, at) => word + at))
    expect(quotedEdit(before.join('\n'), after.join('\n'))).toEqual([
      '-old0',
      '-… 498 more lines',
      '-old499',
      ...after.map((line) => `+${line}`),
    ])
  })
})
