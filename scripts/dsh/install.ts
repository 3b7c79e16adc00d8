/** Installs the real dsh and packs the plugin, each once for the same inputs, under .cache/. */

import { createHash } from 'node:crypto'
import { cpSync, existsSync, globSync, mkdirSync, mkdtempSync, readFileSync } from 'node:fs'
import { renameSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { start, succeeded } from './run.ts'
import type { Version } from './versions.ts'

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))

const WINDOWS = process.platform === 'win32'
const CACHE = join(ROOT, '.cache')
/** The sandbox of a wheel's dsh hides /tmp, and must still find the program that it runs. */
const WHEEL_CACHE = ROOT.startsWith('/tmp/') ? join(homedir(), '.cache/dsh-tree-task-machine') : CACHE
const PNPM = join(ROOT, 'node_modules/pnpm/bin/pnpm.mjs')
const TARBALL = 'dsh-tree-task-machine.tgz'

/** All that the build reads or the package ships. */
const PACKAGE_SOURCES = ['{src,machines,meta}/**', 'scripts/build*', '*.{json,yml,md}', 'LICENSE']

/**
 * Copies some files of `base` to a folder of their own, runs `make` there, and returns that folder. It is named
 * after their contents and appears whole or not at all, so any number of processes may ask for it at once.
 */
async function cached(name: string, base: string, globs: string[], make: (folder: string) => Promise<void>) {
  const files = globSync(globs, { cwd: base }).filter((file) => statSync(join(base, file)).isFile())
  const hash = createHash('sha256')
  for (const file of files.sort()) hash.update(`${file}\0`).update(readFileSync(join(base, file)))
  const cache = name === 'wheel' ? WHEEL_CACHE : CACHE
  const folder = join(cache, `${name}-${hash.digest('hex').slice(0, 12)}`)
  if (existsSync(folder)) return folder
  mkdirSync(cache, { recursive: true })
  const draft = mkdtempSync(`${folder}-draft-`)
  try {
    for (const file of files) cpSync(join(base, file), join(draft, file))
    await make(draft)
    renameSync(draft, folder)
  } catch (error) {
    if (!existsSync(folder)) throw error
  } finally {
    rmSync(draft, { recursive: true, force: true })
  }
  return folder
}

const pnpm = (args: string[], cwd: string) => succeeded(start(process.execPath, [PNPM, ...args], { cwd }))

/** The Python of a venv that holds these pinned requirements. The venv is moved, so its own commands do not work. */
export async function installWheel(requirements: string): Promise<string> {
  const python = (venv: string) => join(venv, WINDOWS ? 'Scripts/python.exe' : 'bin/python')
  const folder = await cached('wheel', join(ROOT, 'scripts/dsh/wheels'), [requirements], async (draft) => {
    await succeeded(start(WINDOWS ? 'python' : 'python3', ['-m', 'venv', draft]))
    const install = ['-m', 'pip', 'install', '--only-binary', ':all:', '--requirement', requirements]
    await succeeded(start(python(draft), install, { cwd: draft }))
  })
  return python(folder)
}

/** The command that starts a pinned dsh. */
export async function installDsh({ wheel }: Version): Promise<string[]> {
  if (wheel) {
    const locate = 'import deepseek_harness_runtime as dsh; print(dsh.bundled_runtime_path())'
    return [(await succeeded(start(await installWheel(wheel), ['-c', locate]))).stdout.trim()]
  }
  const folder = await cached('dsh', join(ROOT, 'scripts/dsh/cli'), ['*.{json,yaml}'], async (draft) => {
    await pnpm(['install', '--frozen-lockfile'], draft)
  })
  return [process.execPath, join(folder, 'node_modules/@deepseek-ai/dsh/lib/bin.js')]
}

/** The tarball of the working tree. It is built in a copy, so that lib/ is left alone. */
export async function packPlugin(): Promise<string> {
  const folder = await cached('plugin', ROOT, PACKAGE_SOURCES, async (draft) => {
    symlinkSync(join(ROOT, 'node_modules'), join(draft, 'node_modules'), 'junction')
    await succeeded(start('npm', ['pack'], { cwd: draft, shell: WINDOWS }))
    for (const packed of globSync('*.tgz', { cwd: draft })) renameSync(join(draft, packed), join(draft, TARBALL))
    rmSync(join(draft, 'node_modules'))
  })
  return join(folder, TARBALL)
}
