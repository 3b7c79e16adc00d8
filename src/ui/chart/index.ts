/** The machines' statecharts as SVG, for the docs, the inspector and the web panel. Needs neither Node nor a DOM. */

export type { Chart } from './chart.ts'
export { activeStates, drawChart, type Highlight } from './draw.ts'
export { CHARTS, RULE_CHARTS } from './layouts.generated.ts'
