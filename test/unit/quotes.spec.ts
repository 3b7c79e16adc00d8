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
  ])('shows a change %s in its place', (_, before, after, rows) => {
    expect(quotedEdit(before, after)).toEqual(rows)
  })
})
