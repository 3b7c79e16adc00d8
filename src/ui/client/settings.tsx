/** The settings page. It only informs: the profile is the one source of config. */

import { useState, type ReactNode } from 'react'
import { usePage } from './page.ts'

const FILE = '$DSH_HOME/profiles/web/cordis.patch.yml'
const YAML = `- id: task-tree
  config:
    enabled: true
`
const CHANGES = ['tools', 'fold', 'gate', 'auto'] as const

function Snippet(): ReactNode {
  const { t } = usePage()
  const [state, setState] = useState<'copy' | 'copied' | 'uncopied'>('copy')
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(YAML)
      setState('copied')
    } catch {
      setState('uncopied')
    }
  }
  return (
    <figure className="tt-snippet">
      <figcaption>
        <code>{FILE}</code>
        <button
          type="button"
          className="tt-button"
          aria-live="polite"
          onClick={() => void copy()}
          onBlur={() => setState('copy')}
        >
          {t(`settings.${state}`)}
        </button>
      </figcaption>
      <pre>{YAML}</pre>
    </figure>
  )
}

export function Settings(): ReactNode {
  const { t, useSwitch } = usePage()
  const state = useSwitch() ?? 'unknown'
  return (
    <section className="tt-settings" aria-label={t('name')}>
      <h2>{t('name')}</h2>
      <p>{t('settings.about')}</p>
      <div role="status" className="tt-switch" data-state={state}>
        <strong>{t(`settings.${state}`)}</strong> {t(`settings.${state}.about`)}
      </div>
      <h3>{t('settings.changes')}</h3>
      <ul>
        {CHANGES.map((change) => (
          <li key={change}>{t(`settings.changes.${change}`)}</li>
        ))}
      </ul>
      <h3>{t(state === 'on' ? 'settings.how.on' : 'settings.how')}</h3>
      <p>{t(state === 'on' ? 'settings.where.on' : 'settings.where')}</p>
      <Snippet />
      <p>{t('settings.home')}</p>
    </section>
  )
}
