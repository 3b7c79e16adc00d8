import { copyFileSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { DSH, Home, installWheel, ROOT, start, succeeded, VERSIONS, wireText } from '../../scripts/dsh/index.ts'
import { done, say } from '../../scripts/dsh/script.ts'
import { allowForInstalls, modelPlaying, ONE_FOLD, read, workspace } from './support.ts'

allowForInstalls()

const EXAMPLE = /```python\n([^]+?)```/.exec(readFileSync(join(ROOT, 'docs/install.md'), 'utf8'))![1]

it.runIf(DSH === VERSIONS['0.2'])(
  "runs the manual's Python example, which folds and waits for the continued rounds",
  async () => {
    const home = await Home.create('sdk')
    onTestFinished(home.remove)
    const rest = [read('b'), done('g1.1.2'), done('g1.1'), done('g1'), say('All done.')]
    const model = await modelPlaying([...ONE_FOLD, say('Stopping.'), ...rest])
    const { overlay, env } = home.prepare({ config: { enabled: true, autoContinue: true }, env: model.env })
    copyFileSync(overlay, join(home.path, 'cordis.patch.yml'))
    const python = start(await installWheel(DSH.wheel!), ['-c', EXAMPLE], { cwd: workspace(), env })
    onTestFinished(() => python.stop().then(() => {}))
    expect((await succeeded(python)).stdout).toBe('All done.\n')
    const texts = model.requests.map(wireText)
    expect(texts[2]).toContain('<<a>>')
    expect(texts.at(-1)).toContain('result of g1;')
    expect(texts.at(-1)).not.toMatch(/<<\w>>/)
  },
)
