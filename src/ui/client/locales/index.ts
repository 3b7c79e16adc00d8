/** The panel's words, in the host's two languages. */

import { en } from './en.ts'
import { zh } from './zh.ts'

export type Phrase = keyof typeof en
export type Dictionary = Readonly<Record<Phrase, string>>

/** A phrase in the page's language, with each `{name}` filled in. */
export type Translate = (phrase: Phrase, values?: Readonly<Record<string, string | number>>) => string

export const DICTIONARIES: Record<'en' | 'zh', Dictionary> = { en, zh }
