/** The real `dsh web` with the packed plugin and a scripted model, and tabs on it in Chromium. */

import { vi } from 'vitest'
import { DSH, Home, ModelServer } from '../../scripts/dsh/index.ts'
import { serveReady } from '../../scripts/dsh/web-ui.ts'
import { launchBrowser } from '../support/browser.ts'
import type { Reply, Turn } from '../../scripts/dsh/script.ts'

/** Long, because nothing waits for it unless a test is failing or the machine is very busy. */
export const PATIENCE_MS = 45_000

/** The browser logs each attempt that the host's own page makes to reconnect. */
const RECONNECTING = /Failed to load resource|WebSocket connection/

/** A reply that the model holds back. `asked` settles when its request has come. */
export function held(reply: Reply) {
  const [asked, released] = [Promise.withResolvers<void>(), Promise.withResolvers<Reply>()]
  const turn: Turn = () => (asked.resolve(), released.promise)
  return { turn, asked: asked.promise, release: () => released.resolve(reply) }
}

export class Tab {
  page
  site: Site

  constructor(site, page) {
    this.site = site
    this.page = page
  }

  get dock() {
    return this.page.getByRole('region', { name: /^(Task tree|任务树)$/ }).and(this.page.locator('.tt-dock'))
  }

  get tree() {
    return this.page.getByRole('tree', { name: /^(Plan|计划)$/ })
  }

  get pane() {
    return this.page.getByRole('region', { name: /^(Selected node|所选节点)$/ })
  }

  row(id, tree = this.tree) {
    return tree.getByRole('treeitem').filter({ has: this.page.getByText(id, { exact: true }) })
  }

  /** Waits until `place` shows a text. */
  sees(text, place = this.page) {
    return place.getByText(text).first().waitFor()
  }

  /** Waits until the dock's announcement is exactly this. */
  status(text) {
    return this.dock
      .getByRole('status')
      .and(this.page.getByText(text, { exact: true }))
      .waitFor()
  }

  press(name, place = this.page) {
    return place.getByRole('button', { name, exact: true }).click()
  }

  show(name) {
    return this.page.getByRole('tab', { name }).click()
  }

  /** Waits for a row of the transcript. Later hosts hide it in a closed turn, and a call in a closed group of steps too. */
  async line(name, { inGroup = false } = {}) {
    const line = this.page.getByRole('button', { name }).first()
    const closed = this.page.locator(
      `:is([data-turn-process]${inGroup ? ', [data-process-activity]' : ''})[aria-expanded=false]`,
    )
    const deadline = Date.now() + PATIENCE_MS
    do await closed.evaluateAll((buttons) => buttons.forEach((button) => button.click()))
    while (
      !(await line.waitFor({ timeout: 500 }).then(
        () => true,
        () => false,
      )) &&
      Date.now() < deadline
    )
    await line.waitFor({ timeout: 1000 })
    return line
  }

  /** A page that is still loading may close the menu again. */
  async choose(preset) {
    const item = this.page.getByRole('menuitem', { name: new RegExp(`^${preset}`) })
    const pick = async () => {
      if (!(await item.isVisible())) await this.page.getByRole('button', { name: /^\w+ mode$/ }).click()
      await item.click({ timeout: 3000 })
    }
    await vi.waitFor(pick, { timeout: PATIENCE_MS })
    await this.page.getByRole('button', { name: preset, exact: true }).waitFor()
  }

  /** Opens Settings → Task tree. */
  async settings() {
    if (DSH.format >= 4) {
      await this.press(/^(Account menu|账号菜单)$/)
      await this.page.getByRole('menuitem', { name: /Settings|设置/ }).click()
    } else await this.press(/^(Settings|设置)$/)
    const dialog = this.page.getByRole('dialog')
    const name = /^(Task tree|任务树)$/
    await this.press(name, dialog)
    return dialog.getByRole('region', { name })
  }

  /** Sends a message, to which the model replies with `script`. */
  async say(text, script: Turn[] = []) {
    this.site.model.play(script)
    const box = this.page
      .locator('textarea[placeholder]:not([readonly]):enabled, [data-composer-input][contenteditable=true]')
      .last()
    await box.fill(text)
    await box.press('Enter')
  }
}

export class Site {
  home: Home
  model: ModelServer
  browser
  web
  config
  /** Console errors, uncaught exceptions and requests to anywhere but this dsh. */
  faults: string[] = []
  /** More of dsh's environment. */
  env: NodeJS.ProcessEnv = { DSH_PERMISSION_MODE: process.env.DSH_PERMISSION_MODE }
  readonly #plugin: boolean
  readonly #rows: object[]
  #restarted = false

  /** Without `config` the profile's own stands, and the plugin is off. `rows` are added to every launch. */
  constructor(config?, { plugin = true, rows = [] as object[] } = {}) {
    this.config = config
    this.#plugin = plugin
    this.#rows = rows
  }

  async start() {
    this.model = await ModelServer.start()
    this.home = await Home.create('web', { plugin: this.#plugin })
    this.browser = await launchBrowser()
    await this.serve()
  }

  async serve(port = 0, patch: object[] = []) {
    const launch = { config: this.config, patch: [...this.#rows, ...patch], env: { ...this.model.env, ...this.env } }
    this.web = await serveReady(this.home, launch, { port })
  }

  /** Ends dsh with a signal, and starts it again at the same address. */
  async restart(signal = 'SIGTERM', meanwhile = async () => {}) {
    this.#restarted = true
    await this.web.stop(signal)
    await meanwhile()
    // A wheel's files are dated by its start, so its open pages would swap every module, which breaks them.
    await this.serve(Number(new URL(this.web.url).port), DSH.wheel ? [{ id: 'client-hmr', disabled: true }] : [])
  }

  api(method, payload = {}) {
    return this.web.api(method, payload)
  }

  /** Opens a browser of its own on a new session. `options` are Playwright's, for a context. */
  async open(options = {}) {
    const context = await this.browser.newContext({
      locale: 'en-US',
      viewport: { width: 1280, height: 800 },
      permissions: ['clipboard-read', 'clipboard-write'],
      ...options,
    })
    context.setDefaultTimeout(PATIENCE_MS)
    return this.visit(context)
  }

  /** Opens one more tab in a browser. */
  async visit(context) {
    const page = await context.newPage()
    const { host } = new URL(this.web.url)
    const note = (url) => /^(data|blob):/.test(url) || new URL(url).host === host || this.faults.push(`Request: ${url}`)
    page.on('request', (request) => note(request.url()))
    page.on('websocket', (socket) => note(socket.url()))
    page.on('pageerror', (error) => this.faults.push(String(error)))
    page.on('console', (message) => {
      if (message.type() === 'error' && !(this.#restarted && RECONNECTING.test(message.text())))
        this.faults.push(message.text())
    })
    await page.goto(this.web.url)
    return new Tab(this, page)
  }

  /** Closes every tab and stops every turn, so that no session takes the next test's replies. */
  async rest() {
    for (const context of this.browser.contexts()) await context.close()
    this.#restarted = false
    const { items } = Object(await this.api('session.list'))
    for (const { sessionId, running } of items) if (running) await this.api('session.cancel', { sessionId })
  }

  async close() {
    await this.browser?.close()
    await this.web?.stop()
    await this.model?.close()
    this.home?.remove()
  }
}
