/** What a deploy must do. Each side is `{ path: { size, hash } }`. The host owns everything in .well-known/. */
export function changesFor(local, remote) {
  const upload = Object.keys(local).filter((path) => local[path].size !== remote[path]?.size)
  const remove = Object.keys(remote).filter((path) => !local[path] && !path.includes('/'))
  return { upload, remove }
}
