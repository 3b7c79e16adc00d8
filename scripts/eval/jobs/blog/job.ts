/** No plan: small requests come one at a time, and some lean on earlier ones. */

import type { Message } from '../../jobs.ts'

export const messages: Message[] = [
  "I'll be sending you small things about my blog generator as I notice them, so no plan or todo list, please. Just fix each and add a test. First: a post with `a < b && c` in its text breaks the page. Titles too.",
  'The post "Crème brûlée, again!" gets an ugly address. I would expect creme-brulee-again.',
  'Stars inside `backticks` turn into italics. Code should be left as I typed it.',
  'I wrote a post on my Windows laptop and the build says it has no front matter. Notepad saved it as "UTF-8 with BOM".',
  'A title with a colon in it is cut off at the colon.',
  'Posts with `draft: true` are being published! They must not appear anywhere. `draft: false` is of course fine.',
  'Fenced code blocks fall apart when they have a blank line in them. They should be one <pre><code>, with class="language-js" on the code if the fence says js.',
  'The front page should have the newest post first. It seems to go by file name.',
  'Two posts with the same title overwrite each other. The older one should keep its address, and later ones get -2, -3 and so on.',
  'Give headings inside a post an id, made the same way as addresses, also when two are the same.',
  'I would like numbered lists: lines that start with "1. ", "2. " and so on.',
  'Tags "Baking" and "baking" make two pages. There should be one, tags/baking.html, with both posts. And a post with no tags makes a page called tags/.html.',
  'My feed reader rejects feed.xml. It wants absolute links, and pubDate like "Mon, 03 Mar 2025 00:00:00 GMT". Only the latest 10 posts, please.',
  'Please list in the README what you changed for me today, a line each.',
  'My view counts look wrong. Read logs/access.txt and fix countViews. A view is a person getting a page, also when their browser had it cached, and whatever follows a ? is the same page. Crawlers and uptime checks are not people.',
  'scaleLine garbles my recipes. Read data/ingredients.txt for the ways I write amounts, and make them all work. Only the amount that starts a line changes. Write the results as decimals, with two places at most and no trailing zeros.',
  'I want the comments from my old host back. Add readComments as docs/comments.md describes, and look through data/comments.tsv to be sure that it copes. No need to show them on the pages yet.',
  'deadAddresses drops people who still read my newsletter, and keeps some who are gone. Read logs/mail.txt. An address is dead only if its account does not exist or is disabled, and no later mail got through. Case does not matter; give them in lower case.',
  'Links to my old blog end in a 404. Read logs/not-found.txt and add redirectFor(path), which gives the path on this site for each kind of old link in there, or null for junk. Posts kept their names, with hyphens as now, and categories became tags. Go by the shape of the link: not all posts are moved over yet.',
  'I fixed a typo in the plum cake post and it never went live, and a page that I deleted is still up. Find out why from logs/deploy.txt, and fix changesFor.',
  'Really the last: bring the list in the README up to date.',
].map((text) => ({ text }))
