import { describe, expect, it } from 'vitest'
import { LIMITS } from '../../src/protocol/contract.ts'
import { reading, sample, shapeOf } from '../support/plans.ts'

const read = (text, path?) => reading(text, path).goal
const shape = (text, path?) => shapeOf(read(text, path))

describe("a plan from an agent's plan mode", () => {
  it('has only its steps for work, and keeps the rollback, alternatives and non-goals as detail', () => {
    const { goal, remarks } = reading(sample('plan-mode.md'))
    expect(shapeOf(goal)).toBe(
      'Cache the thumbnails(1. Add the store, 2. Use it(Look there first, Write after a miss), Verification(Load a page twice))',
    )
    expect(goal.detail).toContain('## Rollback\n\n1. Turn the flag off\n2. Delete the cache folder')
    expect(remarks).toEqual([
      'Sections kept as detail: "Context" (line 3), "Files to change" (line 7), "If the disk fills up" (line 22), "Alternatives considered" (line 26), "Rollback" (line 30).',
    ])
  })

  it.each([
    ['# G\n- [ ] a\n## Not doing\n- b', 'G(a)'],
    ['# G\n## Backend\n- a\n## Non-goals\n- b\n## Rollback plan\n### Step 1\nc', 'G(Backend(a))'],
    ['# G\n- a\n\nRollback:\n- b', 'G(a)'],
    ['# G\n## 1. Context\n- a\n## 2. Implementation\n- b\n## 3. Ship\nc', 'G(2. Implementation(b), 3. Ship)'],
    ['# G\n## Setup\n- a\n## Implementation\n- b\n## Ideas\n- c', 'G(Setup(a), Implementation(b))'],
    ['# G\n## 1. Design\nx\n## 2. Order\n### Phase 1\n- a\n### Phase 2\n- b', 'G(Phase 1(a), Phase 2(b))'],
    ['# G\n## Fondo\n- x\n## Etapa 1: a\ny\n## Etapa 2: b\nz', 'G(Etapa 1: a, Etapa 2: b)'],
    ['# G\n## Option 1: a\n- x\n## Option 2: b\n- y\n## Work\n- c', 'G(Work(c))'],
    [
      '# G\n## Step 1 ✅\n- a\n## Step 2 (DONE)\n- b\n## Step 3 — ✅ done\nx\n## Step 4\n- c',
      'G(+Step 1(+a), +Step 2(+b), +Step 3, Step 4(c))',
    ],
    ['# G\n## Today\n- ✅ It builds\n## Phase 1\n- a', 'G(Phase 1(a))'],
    ['# G\n## A\n- ✅ a\n## B\n- ⬜ b', 'G(+A(+a), B(b))'],
  ])('reads %j as %s', (text, expected) => expect(shape(text)).toBe(expected))
})

describe('a plan of spec-kit', () => {
  const SHAPE =
    'Tasks: Reminders(+Phase 1: Setup(+T001 Add the table), Phase 2: Send them(+Tests › T002 [P] Test the schedule, Code › T003 Send the mail, Code › T004 Log it))'

  it('has its phases and their boxes, however deep, and its legend as detail', () => {
    const goal = read(sample('spec-kit.md'))
    expect(shapeOf(goal)).toBe(SHAPE)
    expect(goal.detail).toContain('- **[P]**: can run beside others')
    expect(goal.children[1].detail).toContain('Tests\nThese must fail first.')
  })

  it('may stand in the fence that an assistant put around it', () => {
    expect(shape(`\`\`\`\`markdown\n${sample('spec-kit.md')}\`\`\`\`\n`)).toBe(SHAPE)
  })

  it('keeps the start of a long item as its title, and the whole as its detail', () => {
    const words = `T001 ${'word '.repeat(200)}end`
    const [task] = read(`# G\n- [ ] ${words}\n  More.`).children
    expect(task.title).toBe(`${words.slice(0, LIMITS.title - 1)}…`)
    expect(task.detail).toBe(`${words}\n\nMore.`)
  })

  it('puts a box that holds deeper ones after them', () => {
    expect(shape('# G\n## A\n- [ ] a\n  - [x] b\n    - [x] c\n## B\n- [ ] d')).toBe('G(A(+a › b › c, +a › b, a), B(d))')
  })
})

describe('a plan of superpowers', () => {
  it('has its boxes for steps, each with the text and code that follow it', () => {
    const goal = read(sample('superpowers.md'))
    expect(shapeOf(goal)).toBe(
      'Export Implementation Plan(+Task 1: Writer(+**Step 1: Write the test**, +**Step 2: Commit**), Task 2: Guide(**Step 1: Write the page**, **Step 2: Commit**))',
    )
    expect(goal.children[1].detail).toBe('**Files:**\n- Create: `docs/export.md`')
    expect(goal.children[1].children.map(({ detail }) => detail)).toEqual([
      '```markdown\n# Export\n\n```sh\nshop export\n```\n\n- [ ] A box in the page\n```',
      'Run: `git commit`',
    ])
  })

  it('has its bold steps where it has no boxes', () => {
    expect(shape('# G\n### Task 1: a\n**Files:**\n- Create: x\n\n**Step 1: b**\n\nRun it.\n\n**Step 2: c**\n')).toBe(
      'G(Task 1: a(Step 1: b, Step 2: c))',
    )
  })

  it('leaves a lone line between two boxes to their section, where it stays in view', () => {
    expect(read('# G\n- [x] a\n\nFrom here on, staging only.\n\n- [ ] b\n- [ ] c').detail).toBe(
      'From here on, staging only.',
    )
  })
})

describe('a plan of Kiro', () => {
  it('nests by number, takes [-] for begun and a star for optional, and keeps its bullets as detail', () => {
    const { goal, remarks } = reading(sample('kiro.md'))
    expect(shapeOf(goal)).toBe(
      'Implementation Plan(+1. Basket(+1.1 Add items, -1.2 Fuzz the totals (optional)), 2. Payment(2.1 Take cards, 2.2 Time it (optional)), 3. Receipts(3.1 Mail them))',
    )
    expect(goal.children[0].children[1].closed.text).toBe('Optional, and left open under a ticked item.')
    expect(goal.children[1].children[0].detail).toBe('- Keep no card number\n- _Requirements: 2.1, 2.4_')
    expect(remarks).toEqual(['Ticked, but open until the boxes under them are done: line 14.'])
  })

  it.each([
    ['# 计划\n- [-] 1. a\n  - _需求: 1.1_\n- [~] 2. b', '计划(1. a, 2. b)'],
    ['# G\n- [-] 1. a\n- [ ] 2. b', 'G(-1. a, 2. b)'],
    ['# Implementation Plan\n- [-] a\n- [ ] b', 'Implementation Plan(-a, b)'],
    ['# G\n\nWords.\n\n# Tasks\n- [ ] 1. a\n- [ ] 10. b\n# Notes\n- c', 'G(1. a, 10. b)'],
  ])('is told from others: %j is %s', (text, expected) => expect(shape(text)).toBe(expected))
})

describe('a plan of OpenSpec', () => {
  const text = '## 1. Theme\n\n- [x] 1.1 Add colours\n- [x] 1.2 Store it\n\n## 2. Docs\n\n- [ ] 2.1 Say so\n'

  it('is named after its folder, and a section is finished when all its boxes are', () => {
    expect(shape(text, 'changes/add-dark-mode/tasks.md')).toBe(
      'add-dark-mode(+1. Theme(+1.1 Add colours, +1.2 Store it), 2. Docs(2.1 Say so))',
    )
    expect(read(text.replace('[ ]', '[X]')).closed.as).toBe('done')
  })

  it('leaves an item that has a box of its own to its checkpoint', () => {
    expect(shape('# G\n- [ ] a\n  - [x] b')).toBe('G(a(+b))')
  })
})
