/** The pure fold from log entries to the state of the activity machine. */

import { transitionActivity, type ActivityEvent, type ActivityState } from '../../machines/index.ts'
import type { Entry } from '../host/entry.ts'
import { readBackground, RECORDS } from '../protocol/records.ts'

function eventOf(entry: Entry): ActivityEvent | undefined {
  switch (entry.type) {
    case 'stepStarted':
      return { type: 'requestStarted' }
    case 'retryScheduled':
      return { type: 'retryScheduled' }
    case 'response':
      return entry.calls.length > 0 ? { type: 'toolCalled' } : undefined
    case 'stepEnded':
    case 'turnEnded':
      return { type: 'stepEnded' }
    case 'record': {
      const background = entry.id === RECORDS.background ? readBackground(entry.text) : undefined
      return background && { type: 'backgroundSeen', ...background }
    }
    default:
      return undefined
  }
}

/** Applies one entry. Returns the same object when nothing changes. */
export function trackActivity(activity: ActivityState, entry: Entry): ActivityState {
  const event = eventOf(entry)
  return event ? transitionActivity(activity, event).state : activity
}
