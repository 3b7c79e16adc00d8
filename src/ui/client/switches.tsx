/** The switches that write the plugin's row of the profile. */

import { useId, useState, type ReactNode } from 'react'
import type { SwitchKey } from '../../config.ts'
import type { Setup } from '../panel/views.ts'
import { usePage } from './model/page.ts'

const KEYS: readonly SwitchKey[] = ['enabled', 'autoContinue', 'checkpointGate']

/** Each shows what the host has saved, and so moves only once it has. Nothing is drawn on a host with no form. */
export function Switches({ setup }: { setup: Setup | undefined }): ReactNode {
  const { t, useForm } = usePage()
  const form = useForm()
  const id = useId()
  const [refused, setRefused] = useState(false)
  if (!form) return null
  const { values, writable, set } = form
  const overruled = setup?.problems.some(({ kind }) => kind === 'overlay' || kind === 'home')
  return (
    <div className="tt-switches">
      {KEYS.map((key) => (
        <div key={key}>
          <label htmlFor={id + key}>{t(`switch.${key}`)}</label>
          <p id={`${id}${key}-about`}>{t(`switch.${key}.about`)}</p>
          <button
            type="button"
            role="switch"
            id={id + key}
            aria-describedby={`${id}${key}-about`}
            aria-checked={values[key]}
            disabled={!writable || overruled}
            onClick={() => void set(key, !values[key]).then((saved) => setRefused(!saved))}
          />
        </div>
      ))}
      {refused && <p role="alert">{t('switch.refused')}</p>}
      <p>{t('switch.others')}</p>
    </div>
  )
}
