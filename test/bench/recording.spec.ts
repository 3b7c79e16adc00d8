import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { describe, expect, it } from 'vitest'
import { scratchFolder } from '../support/scenario.ts'
import { ARMS } from './context/arms.ts'
import { optionsOf } from './context/options.ts'
import { parseRecording, readRecordings } from './context/recording.ts'

const source = '{"source":"a/b"}\n'
const user = JSON.stringify({ t: 'user', text: 'Hello.' })
const answer = { t: 'step', text: 'Done.', reasoning: '', calls: [] }

describe('a recording', () => {
  it.each([
    ['{"t":"user"', /a.jsonl:2: .*JSON/],
    ['null', 'a.jsonl:2: record: '],
    ['\n{"t":"user","chars":4}', 'a.jsonl:3: text: '],
    [JSON.stringify({ ...answer, calls: [{ name: 'read', args: {} }] }), 'a.jsonl:2: calls.0.result: '],
    [user, 'a.jsonl: has no step'],
  ])('is refused with the place of %s', (text, message) => {
    expect(() => parseRecording('a.jsonl', source + text)).toThrow(message)
  })

  it('must open with its source', () => {
    expect(() => parseRecording('a.jsonl', user)).toThrow('a.jsonl:1: the first line')
  })

  it('is read, packed or not, from a folder that must exist and hold one', () => {
    const folder = scratchFolder()
    expect(() => readRecordings(join(folder, 'none'))).toThrow(/no such file.*none/)
    expect(() => readRecordings(folder)).toThrow('holds no file')
    const text = `${source}${JSON.stringify(answer)}\r\n`
    writeFileSync(join(folder, 'one.jsonl'), `\ufeff${text}`)
    writeFileSync(join(folder, 'two.jsonl.gz'), gzipSync(text))
    expect(readRecordings(folder)).toEqual(['one', 'two'].map((name) => ({ name, records: [answer] })))
    writeFileSync(join(folder, 'bad.jsonl.gz'), text)
    expect(() => readRecordings(folder)).toThrow('bad.jsonl.gz: incorrect header')
    expect(readRecordings(folder, 'two')).toHaveLength(1)
  })
})

describe("the benchmark's command line", () => {
  it('chooses arms and sessions', () => {
    const { arms, focus, recordings } = optionsOf(['--arms', 'defaults,x2', '--only', 'synthetic-3'])
    expect([arms, focus]).toEqual([[ARMS.defaults, ARMS.x2], ARMS.defaults])
    expect(recordings.map(({ name }) => name)).toEqual(['synthetic-3'])
  })

  it.each([
    [['--arms', 'fly'], 'There is no arm "fly"'],
    [['--fly'], "Unknown option '--fly'"],
    [['a', 'b'], 'Usage'],
    [['--only', 'fly'], 'holds "fly"'],
  ])('refuses %s', (args, message) => expect(() => optionsOf(args)).toThrow(message))
})
