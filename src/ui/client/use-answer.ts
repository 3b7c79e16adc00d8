/** Gives components the host's answers. Those that ask the same question share one request. */

import { useEffect, useMemo, useSyncExternalStore } from 'react'
import type { Answers, Question, RunView } from '../panel/views.ts'
import { Feed, type Fed } from './model/feed.ts'
import { nodeAt } from './model/nodes.ts'
import { usePage } from './model/page.ts'

/** A change to the plan, or a result, which may have changed a file. */
const afterWork = ({ changedAt, totals }: RunView): string => `${changedAt} ${totals.context}`

/** For each question, the part of the pushed value that differs whenever the answer may. */
const STAMPS: Record<Question, (run: RunView, about: string) => string | number> = {
  outline: ({ changedAt }) => changedAt,
  node: afterWork,
  search: (run, words) => words && afterWork(run),
  series: ({ totals }) => `${totals.requests} ${totals.saved}`,
  fold: () => 0,
  unfinished: () => 0,
}

const feeds = new Map<string, Feed<unknown>>()

function useFeed<Q extends Question>(question: Q, about: string, followsChanges: boolean): Feed<Answers[Q]> {
  const { session, ask, useRun, useConnection } = usePage()
  const key = `${session} ${question} ${about}`
  const feed = useMemo(() => {
    const shared = feeds.get(key) ?? new Feed(() => ask(question, about))
    feeds.set(key, shared)
    return shared as Feed<Answers[Q]>
  }, [key])
  const stamp = useRun((run) => run && (followsChanges ? STAMPS[question](run, about) : ''))
  const connection = useConnection()
  const isOn = stamp !== undefined

  useEffect(() => {
    if (!isOn) return undefined
    feeds.set(key, feed)
    feed.followers += 1
    return () => {
      feed.followers -= 1
      if (feed.followers === 0) feeds.delete(key)
    }
  }, [feed, isOn])
  useEffect(() => feed.want(followsChanges ? `${connection} ${stamp}` : undefined), [feed, connection, stamp])
  return feed
}

/** The answer, asked for again whenever it may have changed. */
export function useAnswer<Q extends Question>(question: Q, about = ''): Fed<Answers[Q]> {
  const { get, subscribe } = useFeed(question, about, true).store
  return useSyncExternalStore(subscribe, get)
}

/**
 * Each id with its title, for the transcript, whose events hold only ids. The bar keeps the outline fresh, so that
 * hundreds of rows render only when their own names change.
 */
export function useNames(ids: readonly string[]): string {
  const { get, subscribe } = useFeed('outline', '', false).store
  const nameOf = (id: string): string => `${id} ${nodeAt(get().answer?.goals ?? [], id)?.title ?? ''}`.trim()
  return useSyncExternalStore(subscribe, () => ids.map(nameOf).join('; '))
}
