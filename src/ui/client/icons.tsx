/** Icons in the manner of the host's own, whose names change between versions. */

import type { ReactNode } from 'react'

const RING = 'M13.4 7A6.4 6.4 0 1 1 .6 7a6.4 6.4 0 0 1 12.8 0'

const PATHS = {
  tree: 'M1.5 2.25h11M3.25 2.25v8a1.5 1.5 0 0 0 1.5 1.5h1M3.25 7h2.5M8 7h4.5M8 11.75h4.5',
  fold: 'M1.5 7h11M4.5 1.75 7 4.25l2.5-2.5M4.5 12.25 7 9.75l2.5 2.5',
  chevron: 'M3 5.25l4 4 4-4',
  close: 'M3 3l8 8M11 3l-8 8',
  up: 'M7 12V2M3 6l4-4 4 4',
  down: 'M7 2v10M3 8l4 4 4-4',
  reopened: 'M2 2v3.5h3.5M2.3 5.3A5 5 0 1 1 2.2 8.4',
  add: 'M7 2v10M2 7h10',
  edit: 'M2 12l.6-2.9 7-7 2.3 2.3-7 7z',
  command: 'M2 3.5 5.5 7 2 10.5M7.5 11H12',
  pause: `${RING}M5.5 4.75v4.5M8.5 4.75v4.5`,
  resume: `${RING}M5.6 4.6 9.4 7 5.6 9.4z`,
  stop: `${RING}M5 5h4v4H5z`,
  pending: RING,
  interrupted: `${RING}M5.5 4.75v4.5M8.5 4.75v4.5`,
  waiting: `${RING}M7 3.9V7l2.1 1.4`,
  active: RING,
  current: `${RING}M8.2 7a1.2 1.2 0 1 1-2.4 0 1.2 1.2 0 0 1 2.4 0M7 6.8v.4`,
  checkpoint: `${RING}M7 3.9v3.7M7 9.9v.1`,
  finished: `${RING}M4.3 7.2l1.9 1.9 3.5-3.9`,
  dropped: `${RING}M4.5 7h5`,
}

export type IconName = keyof typeof PATHS

export const Icon = ({ name }: { name: IconName }): ReactNode => (
  <svg className="tt-icon" data-icon={name} viewBox="0 0 14 14" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
)
