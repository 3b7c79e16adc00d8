/** The tools as the model is shown them. */

import { TOOLS } from '../protocol/contract.ts'
import { tokensOfText } from '../host/content.ts'
import type { Tool } from '../host/hooks.ts'
import { DESCRIPTIONS, PROMPT_SECTION } from './prompt.ts'
import { jsonSchemaOf, type Verb } from '../protocol/arguments.ts'

export const DEFINITIONS: ReadonlyMap<Verb, Tool> = new Map(
  (Object.keys(TOOLS) as Verb[]).map((verb) => [
    verb,
    { name: TOOLS[verb], description: DESCRIPTIONS[verb], parameters: jsonSchemaOf(verb) },
  ]),
)

/** What the prompt section and the schemas add to every request. */
export const OWN_PROMPT_TOKENS = tokensOfText(PROMPT_SECTION + JSON.stringify([...DEFINITIONS.values()]))
