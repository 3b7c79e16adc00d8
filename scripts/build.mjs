/** Builds lib/. It runs on Node 20 too, because an install from a git URL builds with the user's Node. */

import { execFileSync } from 'node:child_process'
import { existsSync, rmSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { buildViewer } from './build-viewer.mjs'

/** Only the first emits declarations. The others hold browser code and tools, which are only checked. */
const PROJECTS = ['.', 'src/ui/inspector/page', 'src/ui/client', 'scripts/diagrams']

process.chdir(fileURLToPath(new URL('..', import.meta.url)))
rmSync('lib', { recursive: true, force: true })

await buildViewer()
await build({
  entryPoints: { index: 'src/index.ts', machines: 'machines/index.ts' },
  outdir: 'lib',
  bundle: true,
  splitting: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
  target: 'node22',
  logLevel: 'warning',
})
if (existsSync('scripts/build-client.mjs')) await import('./build-client.mjs')

for (const project of PROJECTS.filter((folder) => existsSync(`${folder}/tsconfig.json`))) {
  const emit = project === '.' ? [] : ['--noEmit']
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', project, ...emit], { stdio: 'inherit' })
}
