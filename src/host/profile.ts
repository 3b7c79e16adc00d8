/** Reads the patch files from which DSH puts together the plugin's row. */

import { readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import type { Context } from '@deepseek-ai/cordis'
import { CORE_SCHEMA, defineScalarTag, load } from 'js-yaml'
import { ROW } from '../protocol/contract.ts'

/** A row of a patch file: what it says under `config`, and the keys beside that which DSH does not know. */
export interface Row {
  readonly config?: Readonly<Record<string, unknown>>
  readonly strays: readonly string[]
}

export interface Layer {
  readonly kind: 'profile' | 'home' | 'overlay'
  /** The file as a person would find it, without the path of their home. */
  readonly file: string
  /** The plugin's rows, or `undefined` if the file is no list in YAML. */
  readonly rows: readonly Row[] | undefined
}

const PATCH_FILE = 'cordis.patch.yml'
const ROW_KEYS = new Set(['id', 'name', 'config', 'disabled', 'group', 'inject', 'intercept', 'isolate'])

/** Only DSH can evaluate a `!!js` expression, so here it has no value. */
const schema = CORE_SCHEMA.withTags(
  defineScalarTag('tag:yaml.org,2002:js', { resolve: () => null, identify: () => false }),
)

const rowOf = (row: { readonly config?: unknown }): Row => ({
  // `enabled:true`, with no space, is a string in YAML. It is taken for a key, and so gets named.
  ...('config' in row && {
    config: typeof row.config === 'string' ? { [row.config]: null } : { ...(row.config as object) },
  }),
  strays: Object.keys(row).filter((key) => !ROW_KEYS.has(key)),
})

function rowsIn(path: string): Layer['rows'] {
  try {
    const rows = load(readFileSync(path, 'utf8'), { schema }) as { readonly id?: unknown; readonly config?: unknown }[]
    return rows.filter(({ id }) => id === ROW).map(rowOf)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT' ? [] : undefined
  }
}

/** The files as they are now, each overruling those before it. There are none outside a profile. */
export function layersOf(ctx: Context): Layer[] {
  const { baseUrl } = ctx as { baseUrl?: string }
  if (!baseUrl) return []
  const folder = fileURLToPath(baseUrl)
  const { patch = [] } = parseArgs({ options: { patch: { type: 'string', multiple: true } }, strict: false }).values
  return [
    {
      kind: 'profile',
      file: `$DSH_HOME/profiles/${basename(folder)}/${PATCH_FILE}`,
      rows: rowsIn(join(folder, PATCH_FILE)),
    },
    { kind: 'home', file: `$DSH_HOME/${PATCH_FILE}`, rows: rowsIn(join(folder, '../..', PATCH_FILE)) },
    ...patch.map(String).map((path): Layer => ({ kind: 'overlay', file: basename(path), rows: rowsIn(path) })),
  ]
}

/** The keys beside `config` in the row with which the plugin was loaded. */
export const straysOf = (ctx: Context): readonly string[] =>
  rowOf((ctx.fiber as { entry?: { options: object } }).entry?.options ?? {}).strays
