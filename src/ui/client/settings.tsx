/** The settings page. It has switches where the host lets a page write the profile, and else says what to write. */

import { useState, type ReactNode } from 'react'
import { usePage } from './page.ts'
import { Switches } from './switches.tsx'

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

function Changes(): ReactNode {
  const { t } = usePage()
  return (
    <>
      <h3>{t('settings.changes')}</h3>
      <ul>
        {CHANGES.map((change) => (
          <li key={change}>{t(`settings.changes.${change}`)}</li>
        ))}
      </ul>
    </>
  )
}

function Instructions({ on }: { on: boolean }): ReactNode {
  const { t } = usePage()
  return (
    <>
      <h3>{t(on ? 'settings.how.on' : 'settings.how')}</h3>
      <p>{t(on ? 'settings.where.on' : 'settings.where')}</p>
      <Snippet />
      <p>{t('settings.home')}</p>
    </>
  )
}

export function Settings(): ReactNode {
  const { t, useSwitch, useForm } = usePage()
  const state = useSwitch() ?? 'unknown'
  const hasForm = useForm() !== undefined
  return (
    <section className="tt-settings" aria-label={t('name')}>
      <h2>{t('name')}</h2>
      <p>{t('settings.about')}</p>
      <div role="status" className="tt-switch" data-state={state}>
        <strong>{t(`settings.${state}`)}</strong> {t(`settings.${state}.about`)}
      </div>
      <Switches />
      <Changes />
      {!hasForm && <Instructions on={state === 'on'} />}
    </section>
  )
}
