/** How a chart looks. A page restyles it by setting `--chart-<colour>` on any element around it. */

/** Each colour on a light page and on a dark one. */
export const COLOURS = {
  background: ['#ffffff', '#0d1117'],
  group: ['#f6f8fa', '#151b23'],
  state: ['#ffffff', '#212830'],
  border: ['#afb8c1', '#4d5561'],
  line: ['#6e7781', '#8b949e'],
  text: ['#1f2328', '#f0f6fc'],
  muted: ['#59636e', '#a2abb5'],
  guard: ['#7d4e00', '#e3b341'],
  refusal: ['#c21c2c', '#ff8e86'],
  active: ['#0860ca', '#6cb6ff'],
  'active-fill': ['#ddf4ff', '#12294a'],
} as const

const colour = (name: keyof typeof COLOURS): string => `var(--chart-${name},${COLOURS[name][0]})`

const SANS = `-apple-system,BlinkMacSystemFont,'Segoe UI',Helvetica,Arial,sans-serif`
const MONO = `ui-monospace,SFMono-Regular,Menlo,Consolas,'Liberation Mono',monospace`

const RULES = {
  text: `font:12px ${MONO};white-space:pre;fill:${colour('text')}`,
  '.sc-name': `font:600 15px ${SANS}`,
  '.sc-note': `font:12px ${SANS};fill:${colour('muted')}`,
  '.sc-guard': `fill:${colour('guard')}`,
  '.sc-action': `fill:${colour('muted')}`,
  '.sc-refusal': `fill:${colour('refusal')}`,
  '.sc-machine>rect': `fill:${colour('background')};stroke:${colour('border')}`,
  '.sc-region>rect': `fill:none;stroke:${colour('border')};stroke-dasharray:6 4`,
  '.sc-compound>rect': `fill:${colour('group')};stroke:${colour('border')}`,
  '.sc-atomic>rect': `fill:${colour('state')};stroke:${colour('line')}`,
  '.sc-initial': `fill:${colour('line')}`,
  '.sc-any': `fill:${colour('background')};stroke:${colour('line')};stroke-dasharray:3 2`,
  '.sc-line': `fill:none;stroke:${colour('line')};stroke-width:1.25`,
  '.sc-head': `fill:${colour('line')}`,
  '.sc-label': `fill:${colour('background')};stroke:${colour('border')};stroke-width:.75`,
  '[data-active]>rect': `stroke:${colour('active')};stroke-width:2`,
  '.sc-atomic[data-active]>rect': `fill:${colour('active-fill')};stroke-width:2.5`,
  '[data-active] .sc-name': `fill:${colour('active')}`,
  '[data-taken] .sc-line': `stroke:${colour('active')};stroke-width:2.25`,
  '[data-taken] .sc-head': `fill:${colour('active')}`,
  '[data-taken] .sc-label': `stroke:${colour('active')};stroke-width:1.5`,
}

/** A style element inside an inline SVG reaches the whole page, so every rule is scoped. */
export const STYLE = Object.entries(RULES)
  .map(([selector, rule]) => `.statechart ${selector}{${rule}}`)
  .join('\n')

/** The declarations that give a chart its dark colours. */
export const DARK_COLOURS = Object.entries(COLOURS)
  .map(([name, [, dark]]) => `--chart-${name}:${dark}`)
  .join(';')
