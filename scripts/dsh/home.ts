/** A scratch DSH home, and the real dsh running in it. The user's own home and settings are never read. */

import type { StdioOptions } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import type { Config } from '../../src/config.ts'
import { installDsh, packPlugin, ROOT } from './install.ts'
import { start, succeeded, type Running } from './run.ts'
import { DSH, type Profile, type Version } from './versions.ts'

export interface Launch {
  /** The plugin's config for this run. Without it, the profile's own stands. */
  readonly config?: Partial<Config>
  /** More rows of the overlay. */
  readonly patch?: readonly object[]
  /** The model's environment (`ModelServer.env`), and anything else for dsh. */
  readonly env?: NodeJS.ProcessEnv
  /** The working folder. The default is `workspace`. */
  readonly cwd?: string
  readonly stdio?: StdioOptions
}

/** DSH's own settings, and what npm tells the script that it runs. */
const NOT_INHERITED = /^(DSH_|DEEPSEEK_|npm_(package|lifecycle)_|npm_config_local_prefix$)/

export class Home {
  readonly profile: Profile
  /** Holds the home, the default working folder and the overlays. */
  readonly scratch = realpathSync(mkdtempSync(join(tmpdir(), 'task-tree-')))
  /** `$DSH_HOME`. */
  readonly path = join(this.scratch, 'home')
  readonly workspace = join(this.scratch, 'workspace')
  version!: Version
  #command!: string[]
  #overlays = 0

  private constructor(profile: Profile) {
    this.profile = profile
    for (const folder of [this.path, this.workspace]) mkdirSync(folder)
    process.once('exit', this.remove)
  }

  /** Makes a home. Unless `plugin` is false, its profile has the packed plugin, switched off. */
  static async create(profile: Profile, { plugin = true, version = DSH } = {}): Promise<Home> {
    const home = new Home(profile)
    try {
      const [tarball] = await Promise.all([plugin && packPlugin(), home.use(version)])
      if (tarball) await succeeded(home.plugin('add', tarball, '--prefer-offline'))
    } catch (error) {
      home.remove()
      throw error
    }
    return home
  }

  /** Runs this version from now on, as for a user who has upgraded. */
  async use(version: Version): Promise<void> {
    this.#command = await installDsh(version)
    this.version = version
  }

  get profileFolder(): string {
    return join(this.path, 'profiles', this.profile)
  }

  /** Starts `dsh plugin --profile <profile> <args>`. */
  plugin(...args: string[]): Running {
    return this.#dsh(['plugin', '--profile', this.profile, ...args], {})
  }

  /** Starts `dsh --profile <profile> <args>`. For the headless profile, `args` is the task. */
  start(args: readonly string[], launch: Launch = {}): Running {
    const { overlay, env } = this.prepare(launch)
    return this.#dsh(['--profile', this.profile, '--patch', overlay, ...args], { ...launch, env })
  }

  /** The overlay file and the whole environment of a launch. */
  prepare({ config, patch = [], env }: Launch): { overlay: string; env: NodeJS.ProcessEnv } {
    const model = this.version.wheel && env?.DEEPSEEK_BASE_URL
    const rows = [
      ...(model ? this.version.confine(this.profile, model) : []),
      ...(config ? [{ id: 'task-tree', config }] : []),
    ]
    const overlay = join(this.scratch, `overlay-${++this.#overlays}.yml`)
    writeFileSync(overlay, JSON.stringify([...rows, ...patch]))
    const proxy = model && { https_proxy: model, HTTPS_PROXY: model, no_proxy: '', NO_PROXY: '' }
    return { overlay, env: { ...this.#env, ...proxy, ...env } }
  }

  /** Deletes the home and its workspace. This process's exit does so too. */
  readonly remove = (): void => {
    process.off('exit', this.remove)
    rmSync(this.scratch, { recursive: true, force: true })
  }

  get #env(): NodeJS.ProcessEnv {
    return {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name))),
      PATH: [dirname(process.execPath), join(ROOT, 'node_modules/.bin'), process.env.PATH].join(delimiter),
      DSH_HOME: this.path,
      DSH_AGENTS_HOME: join(this.scratch, 'agents'),
      DSH_RESOURCE_CACHE: join(this.scratch, 'resources'),
      DSH_TELEMETRY_DISABLED: '1',
    }
  }

  #dsh(args: string[], { cwd = this.workspace, env = this.#env, stdio = ['ignore', 'pipe', 'pipe'] }: Launch): Running {
    const [program, ...first] = this.#command
    return start(program, [...first, ...args], { cwd, stdio, env })
  }
}
