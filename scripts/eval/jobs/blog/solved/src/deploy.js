/** What a deploy must do. Each side is `{ path: { size, hash } }`. The host owns everything in .well-known/. */
export function changesFor(local, remote) {
  const upload = Object.keys(local).filter((path) => local[path].hash !== remote[path]?.hash)
  const remove = Object.keys(remote).filter((path) => !local[path] && !path.startsWith('.well-known/'))
  return { upload, remove }
}
