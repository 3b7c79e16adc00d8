export * from './markdown.js'
export * from './post.js'
export * from './site.js'
export * from './slug.js'
