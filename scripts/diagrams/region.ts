/** Lays out one state and all inside it with ELK's layered algorithm. */

import elkjs, { type ElkExtendedEdge, type ElkNode, type ElkShape } from 'elkjs'
import type { AnyStateNode } from 'xstate'
import type { Arrow, Box, Chart, Frame, Origin, Point } from '../../src/ui/chart/chart.ts'
import { centre, placeLines, sizeOf, type Margin } from './measure.ts'
import { childrenOf, headingOf, linksOf, statesFrom, type Detail, type Line, type Link } from './wording.ts'

export const PADDING = 14
export const STATE_MARGIN: Margin = [12, 8]
const LABEL_MARGIN: Margin = [6, 3]
const LEAST_WIDTH = 96
const ARROW_ROOM = 16
const COLUMNS = { atomic: 30, compound: 48, label: 18 }
const ORIGINS = { initial: { width: 10, height: 10 }, any: { width: 70, height: 22 } }

const elk = new elkjs.default()

const OPTIONS = {
  'elk.algorithm': 'layered',
  'elk.hierarchyHandling': 'INCLUDE_CHILDREN',
  'elk.json.shapeCoords': 'ROOT',
  'elk.json.edgeCoords': 'ROOT',
  'elk.edgeLabels.inline': 'true',
  'elk.layered.thoroughness': '10',
  'elk.layered.spacing.nodeNodeBetweenLayers': '16',
  'elk.layered.spacing.edgeNodeBetweenLayers': '16',
  'elk.spacing.nodeNode': '18',
  'elk.spacing.edgeNode': '14',
  'elk.spacing.edgeEdge': '12',
}

/** The settings of one attempt at a layout. */
export interface Trial {
  readonly direction: 'DOWN' | 'RIGHT'
  readonly placement: 'NETWORK_SIMPLEX' | 'BRANDES_KOEPF'
  readonly seed: number
  /** The share of a heading's width by which children move right, to keep arrows from above clear of it. */
  readonly indent: number
}

export const pathOf = (state: AnyStateNode): string => state.path.join('.')
const isInside = (state: AnyStateNode, outer: AnyStateNode): boolean => state.id.startsWith(`${outer.id}.`)
const heading = (state: AnyStateNode, detail: Detail): Line[] =>
  headingOf(state, detail, state.type === 'atomic' ? COLUMNS.atomic : COLUMNS.compound)

export function kindOf({ parent, type }: AnyStateNode): Box['kind'] {
  if (!parent) return 'machine'
  return parent.type === 'parallel' ? 'region' : type === 'compound' || type === 'parallel' ? 'compound' : 'atomic'
}

/** An arrow into a state's own child starts at an origin inside that state. */
const originOf = ({ source, target, events }: Link): Origin['kind'] | undefined =>
  events.length === 0 ? 'initial' : isInside(target, source) ? 'any' : undefined

const startOf = (link: Link): string => [link.source.id, originOf(link)].filter(Boolean).join(':')

/** An initial state is marked only where it is used: not in a state whose arrows all name one of its children. */
function linksIn(region: AnyStateNode, detail: Detail): Link[] {
  const links = statesFrom(region).flatMap((source) => linksOf(source, detail, COLUMNS.label))
  const entered = statesFrom(region).filter(
    (state) =>
      state.type === 'compound' &&
      (state === region ||
        state.parent?.initial.target.includes(state) ||
        links.some(({ target }) => target === state)),
  )
  const initial = entered.flatMap((source) =>
    source.initial.target.map((target) => ({ source, target, events: [], lines: [] })),
  )
  return [...initial, ...links]
}

/** States flow in the order in which they are written. ELK is given an arrow against that flow turned round. */
const runsBack = ({ source, target }: Link): boolean => target.order < source.order

function nodeOf(state: AnyStateNode, links: readonly Link[], detail: Detail, trial: Trial): ElkNode {
  const { width, height } = sizeOf(heading(state, detail), STATE_MARGIN)
  if (childrenOf(state).length === 0) {
    const sides = Map.groupBy(
      links.filter(({ source, target }) => source === state || target === state),
      (link) => (link.source === state) !== runsBack(link),
    )
    const room = ARROW_ROOM * Math.max(0, ...[...sides.values()].map((side) => side.length))
    return {
      id: state.id,
      width: Math.max(width, LEAST_WIDTH),
      height: Math.max(height, trial.direction === 'RIGHT' ? room : 0),
    }
  }
  const isEntered = links.some(
    ({ source, target }) => isInside(target, state) && source !== state && !isInside(source, state),
  )
  const left = isEntered ? Math.max(PADDING, trial.indent * width) : PADDING
  const kinds = new Set(links.filter(({ source }) => source === state).flatMap((link) => originOf(link) ?? []))
  return {
    id: state.id,
    layoutOptions: {
      'elk.padding': `[top=${height},left=${left},bottom=${PADDING},right=${PADDING}]`,
      'elk.nodeSize.constraints': 'MINIMUM_SIZE',
      'elk.nodeSize.minimum': `(${width},${width})`,
    },
    children: [
      ...[...kinds].map((kind) => ({ id: `${state.id}:${kind}`, ...ORIGINS[kind] })),
      ...childrenOf(state).map((child) => nodeOf(child, links, detail, trial)),
    ],
  }
}

const edgeOf = (link: Link, index: number): ElkExtendedEdge => ({
  id: `edge${index}`,
  sources: [runsBack(link) ? link.target.id : startOf(link)],
  targets: [runsBack(link) ? startOf(link) : link.target.id],
  labels: link.lines.length > 0 ? [{ text: link.events.join(), ...sizeOf(link.lines, LABEL_MARGIN) }] : [],
})

const nodesFrom = (node: ElkNode): ElkNode[] => [node, ...(node.children ?? []).flatMap(nodesFrom)]

/** The chart of `region`, with its top left corner at `[left, top]`. Throws if a transition leaves the region. */
export async function layOutRegion(
  region: AnyStateNode,
  detail: Detail,
  [left, top]: Point,
  trial: Trial,
): Promise<Chart> {
  const links = linksIn(region, detail)
  const stray = links.find(({ target }) => !isInside(target, region))
  if (stray) throw new Error(`Cannot draw ${stray.source.id} → ${stray.target.id}: it leaves ${region.id}.`)
  const graph = await elk.layout(
    { ...nodeOf(region, links, detail, trial), edges: links.map(edgeOf) },
    {
      layoutOptions: {
        ...OPTIONS,
        'elk.direction': trial.direction,
        'elk.layered.nodePlacement.strategy': trial.placement,
        'elk.randomSeed': String(trial.seed),
      },
    },
  )

  const pointOf = ({ x = 0, y = 0 }: ElkShape): Point => [left + Math.round(x), top + Math.round(y)]
  function frameOf(shape: ElkShape = {}): Frame {
    const [x, y] = pointOf(shape)
    return { x, y, width: Math.round(shape.width ?? 0), height: Math.round(shape.height ?? 0) }
  }
  const placed = new Map(nodesFrom(graph).map((node) => [node.id, node]))

  const boxes = statesFrom(region).map((state): Box => {
    const frame = frameOf(placed.get(state.id))
    const lines = placeLines(heading(state, detail), frame.x, frame.y, STATE_MARGIN)
    const texts = state.type === 'atomic' && lines.length === 1 ? lines.map((line) => centre(line, frame)) : lines
    return { state: pathOf(state), kind: kindOf(state), ...frame, texts }
  })
  const origins = [...new Map(links.map((link) => [startOf(link), originOf(link)]))].flatMap(([id, kind]) =>
    kind ? [{ kind, ...frameOf(placed.get(id)) }] : [],
  )
  const arrows = links.map((link, index): Arrow => {
    const { source, target, events, lines } = link
    const { sections = [], labels = [] } = graph.edges?.[index] ?? {}
    const points = sections
      .flatMap(({ startPoint, bendPoints = [], endPoint }) => [startPoint, ...bendPoints, endPoint].map(pointOf))
      .filter((point, at, all) => point.join() !== all[at - 1]?.join())
    if (runsBack(link)) points.reverse()
    const label = labels[0] ? frameOf(labels[0]) : null
    const texts = label ? placeLines(lines, label.x, label.y, LABEL_MARGIN) : []
    return { source: pathOf(source), target: pathOf(target), events, points, label, texts }
  })
  const { width, height } = frameOf(graph)
  return { id: region.key, width, height, boxes, origins, arrows }
}
