/** Figures and paths as the host's page writes them, in either language. */

const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumFractionDigits: 1 })

/** For example: 12.3K. */
export const compact = (value: number): string => COMPACT.format(value)

/** A path from `folder`, if it lies in there. */
export function relativeTo(folder: string | undefined, path: string): string {
  const inside = folder && path.startsWith(folder) && /[/\\]/.test(path.charAt(folder.length))
  return inside ? path.slice(folder.length + 1) : path
}
