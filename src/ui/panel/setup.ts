/** Tells the settings page which settings are in force, where they come from, and what keeps an edit from working. */

import type { Context } from '@deepseek-ai/cordis'
import { KEYS, mistakesIn, type Config } from '../../config.ts'
import { addPageFacts, isReplaced, keepPageScript } from '../../host/page.ts'
import { layersOf, type Layer } from '../../host/profile.ts'
import type { Problem, Setup } from './views.ts'

const problemsIn = ({ file, rows }: Layer): Problem[] =>
  rows?.flatMap(mistakesIn).map((mistake) => ({ ...mistake, file })) ?? [{ kind: 'unreadable', file }]

function setupOf(config: Config, layers: readonly Layer[]): Setup {
  const source = layers.findLast(({ rows }) => rows?.some((row) => row.config))
  const overruled: Problem[] = source && source.kind !== 'profile' ? [{ kind: source.kind, file: source.file }] : []
  // Anyone who can reach the page can read this, so it names no folder.
  const shown = (key: keyof Config): unknown => (key === 'rootDir' ? (config[key] ? '…' : null) : config[key])
  return {
    settings: Object.fromEntries(KEYS.map((key) => [key, shown(key)])) as unknown as Config,
    source: source?.file,
    file: (source?.kind === 'home' ? source : layers[0])?.file,
    problems: [...(isReplaced() ? [{ kind: 'replaced' } as const] : []), ...overruled, ...layers.flatMap(problemsIn)],
  }
}

export function mountSetup(ctx: Context, config: () => Config): void {
  keepPageScript(ctx)
  addPageFacts(ctx, () => setupOf(config(), layersOf(ctx)))
}
