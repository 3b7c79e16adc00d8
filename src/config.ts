/** The plugin's configuration. The profile is its only source. */

import Schema from '@deepseek-ai/schemastery'

export interface Config {
  enabled: boolean
  autoContinue: boolean
  maxAutoRounds: number
  promptOrder: number
  rootDir?: string | null
  checkpointGate: boolean
  checkpointAllow: string[]
  trimTokens: number
  inspect: boolean
}

/** The keys that the settings page can switch, on a host that lets it. */
export type SwitchKey = 'enabled' | 'autoContinue' | 'checkpointGate'

/** What the host hands to the plugin. Each switch is a reference, whose value the host may change. */
export type LiveConfig = Omit<Config, SwitchKey> & Record<SwitchKey, { get(): boolean }>

export const Config: Schema<Partial<Config>, LiveConfig> = Schema.object({
  enabled: Schema.boolean()
    .default(false)
    .description('Turn the plugin on. While it is off, no request changes.')
    .volatile(),
  autoContinue: Schema.boolean().default(false).description('Wake a model that stopped with work left.').volatile(),
  maxAutoRounds: Schema.natural().default(5).description('Continued rounds in a row.'),
  promptOrder: Schema.number().default(2000).description('Place of the static prompt section.'),
  rootDir: Schema.union([Schema.string(), Schema.const(null)])
    .default(null)
    .description('Folder for exported plans. The default is dsh-task-tree in the DSH home.'),
  checkpointGate: Schema.boolean().default(true).description('Refuse work tools at a checkpoint.').volatile(),
  checkpointAllow: Schema.array(Schema.string()).default([]).description('More tools that pass the gate.'),
  trimTokens: Schema.natural().default(2000).description('Least stale work worth trimming; 0 turns trimming off.'),
  inspect: Schema.boolean().default(false).description('Start the inspector viewer with the plugin.'),
})

/** The config as it is now. */
export const valuesOf = (live: LiveConfig): Config => ({
  ...live,
  enabled: live.enabled.get(),
  autoContinue: live.autoContinue.get(),
  checkpointGate: live.checkpointGate.get(),
})

export const KEYS = Object.keys(Config.dict ?? {}) as (keyof Config)[]

/** A key that does nothing: no setting has its name, it stands beside `config`, or its value is of the wrong kind. */
export interface Mistake {
  readonly kind: 'unknown' | 'misplaced' | 'invalid'
  readonly key: string
}

const isKey = (key: string): boolean => (KEYS as string[]).includes(key)

function mistakeIn([key, value]: [string, unknown]): Mistake[] {
  try {
    Config({ [key]: value })
    return isKey(key) ? [] : [{ kind: 'unknown', key }]
  } catch {
    return [{ kind: 'invalid', key }]
  }
}

/** `strays` are the keys that stand beside a row's `config`. */
export const mistakesIn = (row: { readonly config?: object; readonly strays: readonly string[] }): Mistake[] => [
  ...Object.entries(row.config ?? {}).flatMap(mistakeIn),
  ...row.strays.map((key): Mistake => ({ kind: isKey(key) ? 'misplaced' : 'unknown', key })),
]
