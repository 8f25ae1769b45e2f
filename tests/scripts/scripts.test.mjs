/** The project's scripts, on a machine whose tools are stand-ins. */
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { PROJECT, scratch } from '../e2e/support/processes.mjs';

const REAL = 'bash env awk cat dirname grep head mktemp readlink rm sed sort tee tr uname'.split(' ');
const IDLE = [
  'cargo rustfmt npm cc pkg-config git python3 pdftotext dot xmllint chromium chromedriver firefox',
  'WebKitWebDriver Xvfb xdotool xclip import',
].flatMap((names) => names.split(' '));
const SNAP = 'exec /snap/bin/chromium "$@"';

/** A copy of the scripts with a PATH of its own. A tool is a line of shell, or null if the machine lacks it. */
function machine(tools = {}, files = {}) {
  const root = scratch();
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text, { mode: 0o755 });
  };
  for (const path of ['scripts', 'ui/package.json', 'ui/embed'])
    cpSync(join(PROJECT, path), join(root, path), { recursive: true });
  const standIns = {
    ...Object.fromEntries(IDLE.map((name) => [name, ''])),
    sudo: '"$@"',
    'apt-get': `echo "$*" >> ${root}/apt`,
    ...tools,
  };
  for (const [name, line] of Object.entries(standIns)) if (line !== null) write(`bin/${name}`, `#!/bin/sh\n${line}\n`);
  for (const [path, text] of Object.entries(files)) write(path, text);
  for (const name of REAL)
    symlinkSync(String(execFileSync('sh', ['-c', `command -v ${name}`])).trim(), join(root, 'bin', name));
  if (!tools.node) symlinkSync(process.execPath, join(root, 'bin/node'));
  const env = { PATH: join(root, 'bin'), LOCI_TEST_PYTHON: join(root, 'bin/python3') };
  return {
    run: (script, ...args) => spawnSync(join(root, 'scripts', script), args, { env, encoding: 'utf8' }),
    installed: () =>
      existsSync(join(root, 'apt'))
        ? /^install -y -qq (.*)/m.exec(readFileSync(join(root, 'apt'), 'utf8'))?.[1]
        : undefined,
  };
}

test('an unfit Node.js is named before anything is installed', () => {
  const versions = { '18.20.5': 2, '20.18.3': 2, '20.19.0': 0, '21.7.3': 2, '22.11.0': 2, '22.12.0': 0, '24.0.0': 0 };
  for (const [version, wanted] of Object.entries(versions)) {
    const pretend = `Object.defineProperty(process.versions, 'node', { value: '${version}' }); require(process.argv[1])`;
    const { run, installed } = machine({ node: `exec ${process.execPath} -e "${pretend}" "$@"`, cc: null });
    const { status, stderr } = run('packages', 'build');
    assert.deepEqual([status, installed()], [wanted, wanted ? undefined : 'build-essential'], `${version} ${stderr}`);
    if (wanted) assert.match(stderr, new RegExp(`needs Node.js \\^20.19.* is ${version}`));
  }
});

test('Chromium is installed where apt has it, and never as a snap', () => {
  const lacking = { chromium: null, chromedriver: null, dot: null, 'fc-list': 'echo A font' };
  const debian = machine({ ...lacking, 'apt-cache': '[ $2 = chromium-driver ] && echo "Package: chromium-driver"' });
  debian.run('packages', 'test');
  assert.equal(debian.installed(), 'chromium chromium-driver graphviz');

  const ubuntu = machine({ ...lacking, 'apt-cache': '[ $2 = chromium-browser ] && echo "Pre-Depends: snapd"' });
  const { status, stderr } = ubuntu.run('packages', 'test');
  assert.deepEqual([status, ubuntu.installed()], [0, 'graphviz']);
  assert.match(stderr, /only as a snap/);
});

test('Firefox is installed where apt has it, and never as a snap', () => {
  const debian = machine({ firefox: null, 'apt-cache': '[ $2 = firefox-esr ] && echo "Package: firefox-esr"' });
  debian.run('packages', 'test');
  assert.match(debian.installed(), /firefox-esr/);

  const ubuntu = machine({ firefox: SNAP, 'apt-cache': '[ $2 = firefox ] && echo "Pre-Depends: snapd"' });
  assert.match(ubuntu.run('packages', 'test').stderr, /Firefox only as a snap/);
  assert.doesNotMatch(ubuntu.installed() ?? '', /firefox/);
});

test('a snap is not taken for a browser, and Chrome beside it is', () => {
  assert.equal(machine({ chromium: SNAP }).run('browser').status, 1);
  assert.equal(machine({ chromedriver: SNAP }).run('browser').status, 1);
  assert.match(
    machine({ chromium: SNAP, 'google-chrome': '' }).run('browser').stdout,
    /google-chrome\n.*chromedriver\n$/,
  );
});

test('a run ends with the skipped tests by name, and then the total of every test target', () => {
  const said = [
    'SKIPPED corpus::quotes: no clone of one',
    'SKIPPED corpus::quotes: no clone of two',
    'test result: ok. 5 passed; 0 failed;',
    'test result: FAILED. 2 passed; 1 failed;',
  ];
  const cargo = `case "$*" in test*--tests*) printf '${said.join('\\n')}\\n'; exit 1;; esac`;
  const one = (options) => `import { test } from 'node:test'; test('it (really) prints', ${options}, () => {});`;
  const files = {
    'tests/ui/a.test.mjs': one('{}'),
    'tests/scripts/a.test.mjs': one('{}'),
    'tests/e2e/page.test.mjs': one("{ skip: 'no browser' }"),
    'tests/e2e/window.test.mjs': "import './support/window.mjs';",
    'tests/e2e/browser.test.mjs': "import './support/browser.mjs';",
    'tests/e2e/limits.test.mjs': 'throw 1;',
  };
  const { status, stdout } = machine({ cargo }, files).run('test', 'quick');
  assert.equal(status, 1);
  assert.deepEqual(stdout.trimEnd().split('\n').slice(-5), [
    'SKIPPED: corpus::quotes: no clone of one',
    'SKIPPED: it (really) prints: no browser',
    '2 skipped, in whole or in part, and not counted as passed',
    'The tests of the window, of pages in a browser and of huge input were not run.',
    '16 passed, 1 failed',
  ]);
});
