/** The versions of dsh that can be run here, and how to keep each from calling anything but the scripted model. */

import { join } from 'node:path'

export type Profile = 'headless' | 'web' | 'sdk'

export interface Version {
  readonly name: string
  /** The session format that it writes. */
  readonly format: number
  /** The pinned Python requirements in wheels/ that hold it. Without them, it is the npm package in cli/. */
  readonly wheel?: string
  /** The value of `DSH_TOOLS_MODE` for Code Mode. */
  readonly codeMode: string
  /** The welcome notice that its page shows until it is marked as read. */
  readonly welcome: string
  /** Overlay rows for the reports and addresses that no environment variable reaches. `url` is the model's. */
  confine(profile: Profile, url: string): object[]
}

const NO_REPORTS = ['session-log-deepseek', 'plugin-package-inventory-deepseek'].map((id) => ({
  id,
  config: { enabled: false },
}))

const WEB_WITHOUT_DOWNLOADS = [
  { id: 'ui-plugin-manager', config: { registryProbeEnabled: false } },
  { id: 'office-to-pdf', disabled: true },
]

export const VERSIONS = {
  '0.1.0': { name: '0.1.0', format: 0, codeMode: 'code', welcome: '2026-08-13.1', confine: () => [] },
  '0.1.5': {
    name: '0.1.5',
    format: 3,
    wheel: '0.1.5.txt',
    codeMode: 'ptc',
    welcome: '2026-08-13.1',
    // This wheel lacks a package that titles need, and does not start with them.
    confine: () => [...NO_REPORTS, { id: 'session-title-llm', disabled: true }],
  },
  '0.2': {
    name: '0.2',
    format: 4,
    wheel: '0.2.txt',
    codeMode: 'ptc',
    welcome: '2026-09-28.1',
    confine: (profile, url) => [
      ...NO_REPORTS,
      { id: 'web-deepseek-api', config: { apiKeyEnv: 'DEEPSEEK_API_KEY', baseURL: url } },
      { id: 'deepseek-account', config: { platformOrigin: url, inferenceOrigin: url, allowLoopbackHttp: true } },
      ...(profile === 'web' ? WEB_WITHOUT_DOWNLOADS : []),
    ],
  },
} satisfies Record<string, Version>

/** The environment that a wheel needs in order to serve its web UI, or to open the sessions of an older version. */
export const mended = ({ wheel }: Version): NodeJS.ProcessEnv =>
  wheel ? { NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, 'wheels/mend.cjs'))}` } : {}

/** The version under test, which each project of vitest.config.ts names. */
export const DSH: Version = VERSIONS[process.env.TEST_DSH ?? '0.1.0']
