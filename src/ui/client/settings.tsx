/** The settings page. It has switches where the host lets a page write the profile, and else says what to write. */

import { useState, type ReactNode } from 'react'
import { ROW } from '../../protocol/contract.ts'
import type { Setup } from '../panel/views.ts'
import { usePage } from './model/page.ts'
import { InForce, Problems } from './setup.tsx'
import { Switches } from './switches.tsx'

const ANY_FILE = '$DSH_HOME/profiles/<profile>/cordis.patch.yml'
const CHANGES = ['tools', 'fold', 'gate', 'auto'] as const

const rowWith = (autoContinue: boolean): string => `- id: ${ROW}
  config:
    enabled: true
    autoContinue: ${autoContinue}
`

function Snippet({ setup }: { setup: Setup | undefined }): ReactNode {
  const { t } = usePage()
  const yaml = rowWith(setup?.settings.autoContinue ?? false)
  const [state, setState] = useState<'copy' | 'copied' | 'uncopied'>('copy')
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(yaml)
      setState('copied')
    } catch {
      setState('uncopied')
    }
  }
  return (
    <figure className="tt-snippet">
      <figcaption>
        <code>{setup?.file ?? ANY_FILE}</code>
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
      <pre>{yaml}</pre>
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

function Instructions({ on, setup }: { on: boolean; setup: Setup | undefined }): ReactNode {
  const { t } = usePage()
  return (
    <>
      <h3>{t(on ? 'settings.how.on' : 'settings.how')}</h3>
      <p>{t(on ? 'settings.where.on' : 'settings.where')}</p>
      <Snippet setup={setup} />
      <p>{t('settings.home')}</p>
    </>
  )
}

/** The plugin's own page among DSH's Plugins. */
export function PluginPage(): ReactNode {
  const found = usePage().useSetup()
  const setup = found === 'unloaded' ? undefined : found
  return (
    <div className="tt-settings">
      <Problems setup={setup} />
      <Switches setup={setup} />
    </div>
  )
}

export function Settings(): ReactNode {
  const { t, useSwitch, useSetup, useForm } = usePage()
  const [found, switched] = [useSetup(), useSwitch()]
  const setup = found === 'unloaded' ? undefined : found
  const state = found === 'unloaded' ? found : (switched ?? 'unknown')
  const hasForm = useForm() !== undefined
  return (
    <section className="tt-settings" aria-label={t('name')}>
      <h2>{t('name')}</h2>
      <p>{t('settings.about')}</p>
      <div role="status" className="tt-switch" data-state={state}>
        <strong>{t(`settings.${state}`)}</strong> {t(`settings.${state}.about`)}
      </div>
      <Problems setup={setup} />
      <Switches setup={setup} />
      {!hasForm && <Instructions on={state === 'on'} setup={setup} />}
      {setup && <InForce setup={setup} />}
      <Changes />
    </section>
  )
}
