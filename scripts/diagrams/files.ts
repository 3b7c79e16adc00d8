/** The files that are generated from the machines. */

import { activityMachine, autoContinueMachine, nodeMachine, outcomeMachine } from '../../machines/index.ts'
import type { Chart } from '../../src/ui/chart/chart.ts'
import { drawChart } from '../../src/ui/chart/draw.ts'
import { layOut } from './layout.ts'

const VARIANTS = [
  { detail: 'outline', name: 'CHARTS', about: 'States, events and guards', suffix: '' },
  { detail: 'rules', name: 'RULE_CHARTS', about: 'The same with descriptions, actions and refusals', suffix: '-rules' },
] as const

const OPENING = `/** The laid-out charts. \`npm run diagrams\` writes this file. */

import type { Chart } from './chart.ts'
`

/** One shape a line, so that a change to a machine gives a diff that can be read. */
function sourceOf({ id, width, height, ...shapes }: Chart): string {
  const lists = Object.entries(shapes).map(
    ([name, list]) => `    ${name}: [\n${list.map((shape) => `      ${JSON.stringify(shape)},\n`).join('')}    ],\n`,
  )
  return `  '${id}': {\n    id: '${id}', width: ${width}, height: ${height},\n${lists.join('')}  },\n`
}

const exportOf = (name: string, about: string, charts: readonly Chart[]): string => `
/** ${about}, by machine id. */
// oxfmt-ignore
export const ${name}: Readonly<Record<${charts.map(({ id }) => `'${id}'`).join(' | ')}, Chart>> = {
${charts.map(sourceOf).join('')}}
`

const pictureOf = (chart: Chart): string => `${drawChart(chart, { followScheme: true })}\n`

/** Each file's content, by its path from the root of the project. */
export async function generatedFiles(): Promise<Map<string, string>> {
  const files = new Map<string, string>()
  let layouts = OPENING
  for (const { detail, name, about, suffix } of VARIANTS) {
    const charts = [await layOut(nodeMachine.root, detail), await layOut(autoContinueMachine.root, detail)]
    layouts += exportOf(name, about, charts)
    for (const chart of charts) files.set(`docs/images/${chart.id}${suffix}.svg`, pictureOf(chart))
  }
  for (const { id, root } of [outcomeMachine, activityMachine])
    files.set(`docs/images/${id}.svg`, pictureOf(await layOut(root, 'rules')))
  return files.set('src/ui/chart/layouts.generated.ts', layouts)
}
