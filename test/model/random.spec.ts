import { describe, expect, it } from 'vitest'
import { figures, report } from './graph/report.ts'
import { playRandomRuns, playRun } from './host/random.ts'

const seed = Number(process.env.RANDOM_SEED ?? 1)
const times = Number(process.env.RANDOM_TIMES ?? 1)

/** The runs prove little unless each of these came up. */
const COMMON = ['summary', 'stub', 'round', 'checkpoint', 'turn aborted']
const RARE = ['digest', 'compaction', 'notice:outline', 'notice:stuck', 'import', 'check-unmet', 'work-failed']

describe('random runs on the real host', { timeout: 900_000 * times }, () => {
  it.each([
    { mode: 'native', runs: 80 * times, actions: 60, landmarks: [...COMMON, ...RARE] },
    { mode: 'code', runs: 10 * times, actions: 40, landmarks: COMMON },
  ])('keep the rules in $mode mode, and send the same requests without their restarts', async (settings) => {
    const tally = await playRandomRuns({ ...settings, seed })
    const { requests, summary: summaries, digest: trims = 0, compaction: compactions = 0 } = tally
    expect(settings.landmarks.filter((landmark) => !tally[landmark])).toEqual([])
    const counts = figures({ runs: settings.runs, requests, summaries, trims, compactions })
    report(`random runs in ${settings.mode} mode from seed ${seed}`, counts)
  })
})

describe('a run that random runs have shrunk', () => {
  const PLAIN = { mode: 'native', autoContinue: false, trimTokens: 0, smallWindow: false }
  const play = (shape, ...actions) => playRun({ ...PLAIN, shape, actions })
  const calls = (...made) => ({ does: 'model calls', calls: made })
  const done = { does: 'done', node: 'current' }

  it("tells of the person's result when its goal is replaced before the next request", async () => {
    const { requests } = await play(
      [2],
      { does: 'person finishes', node: 'open 2' },
      calls(done, { does: 'create', shape: [0] }),
    )
    expect(requests.at(-1)!.join()).toContain('<<r1>>')
  })

  it("tells of the person's result in the summary of a parent that is finished before the next request", async () => {
    const { requests } = await play(
      [0],
      calls({ does: 'work' }),
      { does: 'person finishes', node: 'current' },
      calls(done),
    )
    expect(requests.at(-1)!.join()).toContain('<<r2>>')
  })

  it("tells of the person's change again when host compaction takes its summary unseen", async () => {
    const work = { does: 'work' }
    const actions = [
      calls(work),
      calls(work),
      calls({ ...work, meanwhile: { does: 'person finishes', node: 'current' } }, ...Array(9).fill(work)),
    ]
    const { requests, happened } = await playRun({ ...PLAIN, smallWindow: true, shape: [2], actions })
    expect(happened).toContain('compaction')
    expect(requests[4].join()).toMatch(/<<r\d+>>/)
  })

  it('leaves a fold to the parent for good, although it would pay after a restart', async () => {
    const { happened } = await play(
      [4, 2, 2],
      calls({ does: 'plan', node: 'any 6', count: 1 }),
      calls({ does: 'edit' }, done),
      calls({ does: 'work' }, done),
      { does: 'host restarts' },
      { does: 'person drops', node: 'open 4' },
    )
    expect(happened.filter((what) => what === 'summary')).toHaveLength(1)
  })
})
