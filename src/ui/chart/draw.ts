/** Draws a laid-out statechart as SVG markup. */

import type { StateValue } from 'xstate'
import type { Arrow, Box, Chart, Frame, Origin, Point, Text } from './chart.ts'
import { DARK_COLOURS, STYLE } from './style.ts'

export interface Highlight {
  /** The machine's state value. Its states are highlighted. */
  readonly value?: StateValue
  /** The event that led to `value`, and the value before it. The arrows that it took are highlighted. */
  readonly after?: { readonly event: string; readonly from: StateValue }
  /** Turns dark when the reader's colour scheme is. Without it, the colours are light until the page sets them. */
  readonly followScheme?: boolean
}

const CORNER = 8
const HEAD = 8

/** The states in a state value, each as its keys joined by dots, and each before those inside it. */
export function activeStates(value: StateValue | undefined): string[] {
  if (typeof value === 'string') return [value]
  return Object.entries(value ?? {}).flatMap(([key, inner]) => [key, ...activeStates(inner).map((s) => `${key}.${s}`)])
}

const escape = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`)

const rect = ({ x, y, width, height }: Frame, radius: number, name?: string): string =>
  `<rect${name ? ` class="${name}"` : ''} x="${x}" y="${y}" width="${width}" height="${height}" rx="${radius}"/>`

function drawText({ at: [x, y], spans, centred }: Text): string {
  const parts = spans.map(([tone, text]) => `<tspan class="sc-${tone}">${escape(text)}</tspan>`)
  return `<text x="${x}" y="${y}"${centred ? ' text-anchor="middle"' : ''}>${parts.join('')}</text>`
}

function drawBox(box: Box, active: boolean): string {
  const mark = active && box.kind !== 'region' ? ' data-active=""' : ''
  const content = rect(box, CORNER) + box.texts.map(drawText).join('')
  return `<g class="sc-${box.kind}" data-state="${escape(box.state)}"${mark}>${content}</g>`
}

function drawOrigin(origin: Origin): string {
  const { kind, x, y, width, height } = origin
  const word = drawText({ at: [x + width / 2, y + height / 2 + 4], spans: [['note', 'any state']], centred: true })
  return rect(origin, height / 2, `sc-${kind}`) + (kind === 'any' ? word : '')
}

/** The point at `distance` from `from` on the way to `to`, and no further than `share` of the way. */
function toward([x, y]: Point, [toX, toY]: Point, distance: number, share = 0.5): Point {
  const part = Math.min(distance / Math.hypot(toX - x, toY - y), share)
  return [Math.round(x + (toX - x) * part), Math.round(y + (toY - y) * part)]
}

function drawLine(points: readonly Point[]): string {
  const moves = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]]
    if (!before) return `M${point.join()}`
    if (after) return `L${toward(point, before, CORNER).join()}Q${point.join()} ${toward(point, after, CORNER).join()}`
    const [x, y] = toward(point, before, HEAD, Infinity)
    const [across, down] = [(point[1] - y) / 2, (x - point[0]) / 2]
    return `L${x},${y}"/><path class="sc-head" d="M${point.join()}L${x + across},${y + down} ${x - across},${y - down}Z`
  })
  return `<path class="sc-line" d="${moves.join('')}"/>`
}

function drawArrow({ source, target, points, label, texts }: Arrow, taken: boolean): string {
  const content = drawLine(points) + (label ? rect(label, 5, 'sc-label') : '') + texts.map(drawText).join('')
  return `<g data-source="${escape(source)}" data-target="${escape(target)}"${taken ? ' data-taken=""' : ''}>${content}</g>`
}

/** The arrows of an event from a state that was active to one that has become so; of nested targets, the innermost. */
function takenArrows(arrows: readonly Arrow[], event: string, before: string[], active: Set<string>): Arrow[] {
  const fitting = arrows.filter(
    ({ source, target, events }) =>
      events.includes(event) &&
      (source === '' || before.includes(source)) &&
      active.has(target) &&
      !before.includes(target),
  )
  return fitting.filter((arrow) => !fitting.some(({ target }) => target.startsWith(`${arrow.target}.`)))
}

/**
 * The chart as one `<svg>` element, which shrinks to fit its container. Nothing from `highlight` is copied into the
 * markup, and it has no ids, so it is safe as inner HTML and any number can share a page.
 */
export function drawChart(chart: Chart, { value, after, followScheme }: Highlight = {}): string {
  const { id, width, height, boxes, origins, arrows } = chart
  const active = new Set(activeStates(value))
  const taken = after ? takenArrows(arrows, after.event, activeStates(after.from), active) : []
  const now = boxes.filter(({ kind, state }) => kind === 'atomic' && active.has(state)).map(({ state }) => state)
  const label = `Statechart of the ${id} machine${now.length > 0 ? `, now in ${now.join(', ')}` : ''}`
  const dark = followScheme ? `\n@media (prefers-color-scheme:dark){.statechart{${DARK_COLOURS}}}` : ''
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" class="statechart" role="img" aria-label="${escape(label)}" ` +
      `width="${width + 2}" height="${height + 2}" viewBox="-1 -1 ${width + 2} ${height + 2}">`,
    `<style>\n.statechart:not(:root){max-width:100%;height:auto}\n${STYLE}${dark}\n</style>`,
    ...boxes.map((box) => drawBox(box, active.has(box.state))),
    ...origins.map(drawOrigin),
    ...arrows.map((arrow) => drawArrow(arrow, taken.includes(arrow))),
    '</svg>',
  ].join('\n')
}
