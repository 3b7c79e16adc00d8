/** The settings in force, and whatever keeps an edit of them from working. */

import type { ReactNode } from 'react'
import type { Setup } from '../panel/views.ts'
import { usePage } from './model/page.ts'

export function Problems({ setup }: { setup: Setup | undefined }): ReactNode {
  const { t } = usePage()
  const texts = new Set(setup?.problems.map(({ kind, ...names }) => t(`problem.${kind}`, names)))
  return [...texts].map((text) => (
    <p key={text} role="alert" className="tt-problem">
      {text}
    </p>
  ))
}

export function InForce({ setup: { settings, source } }: { setup: Setup }): ReactNode {
  const { t } = usePage()
  return (
    <>
      <h3>{t('settings.inForce')}</h3>
      <p>{source ? t('settings.from', { file: source }) : t('settings.defaults')}</p>
      <table className="tt-values" aria-label={t('settings.inForce')}>
        <tbody>
          {Object.entries(settings).map(([key, value]) => (
            <tr key={key}>
              <th scope="row">{key}</th>
              <td>{JSON.stringify(value)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  )
}
