/** `npm start -- --web`: the real `dsh web` with the plugin on, and a scripted model that plays the sample job. */

import type { Turn } from '../dsh/script.ts'
import { Home, ModelServer, succeeded } from '../dsh/index.ts'
import { serveReady } from '../dsh/web-ui.ts'
import { copySample } from './bookshop.ts'
import { dim, heading, print } from './print.ts'
import { SAMPLE_ENV, SAMPLE_TASK, sampleScript } from './sample.ts'

/** Slow enough to watch the plan move, and to pause it. */
const PAUSE_MS = 1500

const PLAYED = { text: 'I am a scripted model, and the sample job is over. A new session plays it again.' }

/** Plays the sample once in every session, each time on fresh files. */
function* samplePerSession(folder: string): Generator<Turn> {
  const scripts = new Map<string, Turn[]>()
  const next: Turn = (request: { sessionId: string }) => {
    if (!scripts.has(request.sessionId)) {
      copySample(folder)
      scripts.set(request.sessionId, sampleScript({ pauseMs: PAUSE_MS }))
    }
    const turn = scripts.get(request.sessionId)?.shift() ?? PLAYED
    return typeof turn === 'function' ? turn(request) : turn
  }
  while (true) yield next
}

export async function startWeb(): Promise<void> {
  print(
    'This is the real dsh web with the plugin on, and a sample project in a scratch folder.',
    'The model is scripted: its replies are fixed, no API key is used and no request leaves this machine.',
    dim('Installing the packed plugin into a scratch DSH home. The first time, this also downloads dsh.'),
  )
  const home = await Home.create('web')
  const model = await ModelServer.start(samplePerSession(home.workspace))
  try {
    const launch = { config: { enabled: true, autoContinue: true }, env: { ...model.env, ...SAMPLE_ENV } }
    const web = await serveReady(home, launch, { open: process.stdout.isTTY })
    heading(`Open ${web.url}`)
    print(
      `Send any message to start the sample job, for example: ${SAMPLE_TASK}`,
      'Watch the bar above the message box, and open the Task tree tab. Ctrl+C ends it.',
    )
    await succeeded(web)
  } finally {
    await model.close()
  }
}
