import { describe, expect, it } from 'vitest'
import { writeTargets } from '../../src/host/write-targets.ts'

/** Other words may pass the sieve too, and then name no file. */
const filesIn = (script: string) => writeTargets(script).filter((path) => /\.(js|md|py|go)$/.test(path))

describe('the files that a command may change', () => {
  it.each([
    ["cat >> test/a.js <<'EOF'\nit's > b.js; rm c.js\nEOF\necho x>d.md", ['test/a.js', 'd.md']],
    ['cat <<-EOF > a.js\n\ttext\n\tEOF\nrm b.js', ['a.js', 'b.js']],
    ["cat > a.js <<END\nend\nit's\nEND\nrm b.js", ['a.js', 'b.js']],
    ["cat > a.js <<'END-OF-FILE'\ntext\nEND-OF-FILE\nrm b.js", ['a.js', 'b.js']],
    ["npm test t.js && sed -i '0,/- \\[ \\]/s//- [x]/' TODO.md", ['TODO.md']],
    ["sed -E -i.bak 's|a|b|;s/c/d/' a.js \\\n  b.js", ['a.js', 'b.js']],
    ["perl -0pi -e 's/a/b/' a.js", ['a.js']],
    ['cat a.js | tee -a "my notes.md" other\\ notes.md 笔记.md', ['my notes.md', 'other notes.md', '笔记.md']],
    ["# Don't keep it\ngit mv a.js b.js; rm -f c.js", ['a.js', 'b.js', 'c.js']],
    ['cp a.js b.js 2>/dev/null', ['b.js']],
    ['npx prettier --write a.js && gofmt -w b.go && ruff format c.py', ['a.js', 'b.go', 'c.py']],
    ['cd src && touch a.js ~/b.js /c.js; cd ..; touch d.js', ['src/a.js', '~/b.js', '/c.js', 'd.js']],
    ["python3 - <<'EOF'\np = 'src/a.py'\nopen(p, 'w').write('x')\nEOF", ['src/a.py']],
    [`node -e "fs.writeFileSync('a.js', 'x')"`, ['a.js']],
    [`node -e 'fs.writeFileSync(process.argv[1], x)' a.js`, ['a.js']],
    ["python3 - a.py <<'EOF'\nopen(sys.argv[1], 'w')\nEOF", ['a.py']],
    [`put() { node -e 'fs.writeFileSync(process.argv[1], x)' "$@"; }\nput a.js 'see b.js'; cat c.js`, ['a.js']],
    ['swap() { sed -i "$2" "$1"; }; cd src; swap a.js s/a/b/', ['src/a.js']],
    ['Set-Content -Path a.md -Value x', ['a.md']],
  ])('are found in %j', (script, files) => {
    expect(filesIn(script)).toEqual(files)
  })

  it.each([
    'node --test a.js 2>&1 | tail -5',
    "grep -i -w 'a > b.js' c.js",
    "sed -n '1,5p' a.js",
    'tee < a.js',
    'show() { cat "$1"; }; show a.js',
    "cat <<EOF\nwriteFileSync('a.js')\nEOF",
    'npx prettier --check a.js',
    `python3 -c "print(open('a.py').read())"`,
  ])('leave out what %j only reads', (script) => {
    expect(filesIn(script)).toEqual([])
  })

  it.each([
    ['sed -i s/a/b/ src/*.js', ['src/*.js']],
    ['for f in src/*.js; do sed -i s/a/b/ "$f"; done', ['src/*.js']],
    ['for f in src/*.js; do cat $f > out/$f.md; done', ['out/*.md']],
    [`python3 -c "open(f'src/{name}.js', 'w')"`, ['src/*.js']],
    [`node -e "fs.writeFileSync('src/' + name, text)"`, ['src/*']],
    ['echo x > $LOG; rm * */*.js $DIR/*.js', []],
  ])('are given as patterns for %j', (script, patterns) => {
    expect(writeTargets(script).filter((path) => path.includes('*'))).toEqual(patterns)
  })

  it('are at most 64', () => {
    expect(writeTargets(`rm ${Array.from({ length: 5000 }, (_, n) => `${n}.js`).join(' ')}`)).toHaveLength(64)
  })

  it('are found in a very long loop, without a path for each of its words and values', () => {
    const [folder, names] = ['d/'.repeat(200), Array.from({ length: 60 }, (_, n) => `${n}.js`)]
    const script = `cd ${folder}; for f in ${names.join(' ')}; do ${'rm $f; '.repeat(40_000)} done`
    expect(filesIn(script)).toEqual(names.map((name) => folder + name))
  })
})
