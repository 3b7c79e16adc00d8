import { describe, expect, it } from 'vitest'
import { causeIn, declarationsIn, scanned, statedIn, writtenBy } from '../../src/text/key-lines.ts'

describe('the lines with which a script writes files', () => {
  it.each([
    ["mkdir -p src && cat > src/a.js <<'EOF'\nexport function add(a, b) {\n}\nEOF", ['export function add(a, b)']],
    ["cat > Makefile <<'EOF'\nCC = gcc\nEOF", ['CC = gcc']],
    ['tee "a b.py" <<EOF\ndef add(a, b):\nEOF', ['def add(a, b):']],
    ["cat > run.sh <<'EOF'\necho hi > out.txt\nmain() {\n}\nEOF", ['main()']],
    ['sed -E -i s/a/b/ a.js\necho "a > b.js" > /dev/null\nnpm test > test.log', []],
  ])('are the first alone in %j', (script, declared) => {
    const [first] = script.split('\n')
    expect(writtenBy(script.split('\n'))).toEqual([first, ...declared])
  })
})

describe('the declarations of a file', () => {
  it.each([
    [
      'Go',
      'package a\n\ntype ID string\n\ntype Row struct {\n\tName string `json:"n"`\n}\n\nfunc (r Row) Len() int {\n\tif r.ok() {\n\t\treturn 1\n\t}\n}',
      ['type ID string', 'type Row struct { Name string;', 'func (r Row) Len() int'],
    ],
    [
      'Python',
      'import os\nMAX = 3\nclass Cart:\n    def total(self):\n        for x in y():\n            add(x)',
      ['MAX = 3', 'class Cart:', 'def total(self):'],
    ],
    [
      'Rust',
      'use a::b;\n// fn old() {\npub fn parse(text: &str) -> Tree {\n    let x = go();\n}',
      ['pub fn parse(text: &str) -> Tree'],
    ],
    [
      'Java',
      'public class A {\r\n    public int size(List<X> xs) {\r\n        return 1;\r\n    }\r\n}',
      ['public class A {', 'public int size(List<X> xs)'],
    ],
    ['plain text', 'Dear all,\nthe build is green.\n', []],
  ])('are found by their shape in %s', (_, text, expected) => {
    expect(declarationsIn(scanned(text))).toEqual(expected)
  })

  it('are the headings in prose', () => {
    expect(declarationsIn(scanned('# Style\nUse tabs (always).\n## Names'), true)).toEqual(['# Style', '## Names'])
  })
})

describe('the cause of a failure', () => {
  it.each([
    ['ok a\n--- FAIL: TestSum (0.1s)\nexit status 1', true, '--- FAIL: TestSum (0.1s)'],
    ['Traceback:\n  File "a.py"\nKeyError: id', true, 'KeyError: id'],
    ['building\nout of disk', true, 'out of disk'],
    ['FAIL src/a.spec.ts\n3 passed', false, 'FAIL src/a.spec.ts'],
    ['0 errors found', false, undefined],
  ])('in %j', (output, failed, cause) => {
    expect(causeIn(scanned(output), failed)).toBe(cause)
  })
})

it('a remark is what was stated, not what was announced', () => {
  expect(statedIn('The cache is stale. Now let me check the config.')).toBe('The cache is stale.')
})
