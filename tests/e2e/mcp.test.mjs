/** `loci mcp` and `loci propose`, as real processes. */
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { agentOn, BATCH, manyRecords } from './support/agent.mjs';
import { CLI, loci, sample, scratch } from './support/processes.mjs';

function desk() {
  const home = scratch();
  const { report, repo } = sample(home);
  const args = [report, '--repo', repo];
  const proposals = () => JSON.parse(loci(home, ['proposals', 'list', ...args, '--json']).stdout);
  return { home, report, repo, args, proposals };
}

/** An agent that is closed with the test, and must have been sent nothing but the protocol. */
async function agentFor(t, home, args) {
  const agent = await agentOn(home, ...args);
  t.after(() => agent.close().then(() => assert.deepEqual(agent.faults, [])));
  return agent;
}

/** A server that is spoken to by hand, for what the official client would never send. */
function bareServer(t, { home, args }) {
  const server = spawn(CLI, ['mcp', ...args], { env: { ...process.env, LOCI_HOME: home } });
  t.after(() => server.kill());
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  /** Every line on the way must be a message too. */
  const replyTo = async (id) => {
    const message = JSON.parse((await lines.next()).value);
    assert.equal(message.jsonrpc, '2.0');
    return message.id === id ? message : replyTo(id);
  };
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  send({ id: 0, method: 'initialize', params });
  send({ method: 'notifications/initialized' });
  return { server, send, replyTo };
}

const proposing = (id, batch) => ({ id, method: 'tools/call', params: { name: 'propose', arguments: batch } });

test('one tool writes, and each prompt names only tools that exist', async (t) => {
  const { home, args } = desk();
  const { client } = await agentFor(t, home, args);
  const { tools } = await client.listTools();
  const writing = tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name);
  assert.deepEqual(writing, ['propose']);
  assert.ok(
    tools.every(({ inputSchema }) => inputSchema.type === 'object' && !JSON.stringify(inputSchema).includes('$ref')),
  );
  const { prompts } = await client.listPrompts();
  assert.deepEqual(
    prompts.map(({ name }) => name),
    ['complete-map', 'analyse-from-scratch'],
  );
  for (const { name } of prompts) {
    const { text } = (await client.getPrompt({ name })).messages[0].content;
    const called = [...text.matchAll(/(?:Call|with|follow) `(\w+)`/g)].map(([, tool]) => tool);
    const unknown = called.filter((tool) => tool !== 'reaches' && !tools.some((each) => each.name === tool));
    assert.deepEqual([called.length > 3, unknown], [true, []]);
  }
});

test('an agent reads the analysis and its files, and cites what it read', async (t) => {
  const { home, args } = desk();
  const { call, refusal, propose } = await agentFor(t, home, args);
  const records = await call('records');
  assert.match(records, /^MEM-OBJ-links \| .* \| kept$/m);
  assert.match(records, /^RT-OBJ-prompt \| .* \| not known to be kept$/m);
  assert.match(records, /\| part of RT-RTE-/);
  assert.match(await call('record', { id: 'mem-obj-links' }), /errand\/memory\/links\.py:\d+-\d+\n> /);
  assert.equal((await call('record', { id: 'MEM-OBJ-links, MEM-OBJ-closures' })).match(/^# /gm).length, 2);
  assert.match(await refusal('record', { id: 'MEM-OBJ-nothing' }), /`records` lists them/);
  assert.match(await call('edges', { record: 'MEM-OBJ-links' }), / writes MEM-OBJ-links \(/);
  assert.match(await call('open_pairs'), /^MEM-RTE-pin-rule\n(  .*\n)*  open: .*MEM-OBJ-links/m);
  const path = 'errand/memory/links.py';
  assert.equal(await call('files', { containing: 'links' }), `${path}\n`);
  assert.equal(await call('read', { path, first: 9, last: 9 }), `${path} has 23 lines\n9\tclass Links:\n`);
  assert.match(await call('search', { query: 'pairs.append' }), /links\.py\n {2}18\t/);
  assert.equal(await call('search', { query: 'pairs.append', without: 'memory/' }), '[nothing]');
  assert.match(await call('files'), /^errand\/memory\/: .* links\.py /m);
  assert.match(await refusal('read', { path: 7 }), /the arguments do not fit read/);

  const cited = JSON.parse(await call('quote', { path, first: 18 }));
  assert.equal((await propose({ by: 'Scout', edges: [{ ...BATCH.edges[1], ...cited }] })).stored, 1);
  assert.match(await call('open_pairs'), /^MEM-RTE-pin-rule\n(  .*\n)*  reads: .*MEM-OBJ-links \(agent\)/m);

  const guess = { ...BATCH.edges[1], kind: 'writes', to: 'MEM-OBJ-rule-book' };
  assert.equal((await propose({ by: 'Scout', edges: [guess] })).stored, 1);
  assert.match(await call('open_pairs'), /^MEM-RTE-pin-rule\n {2}writes: .*MEM-OBJ-rule-book \(code, proposed\)/m);
});

test('an agent follows names through the code', async (t) => {
  const { home, args } = desk();
  const { call, refusal } = await agentFor(t, home, args);
  const path = 'errand/memory/links.py';
  assert.match(
    await call('definition', { name: 'Links.connect' }),
    /^Links\.connect at .*links\.py:14 \(lines 14-19\)/,
  );
  assert.match(await call('references', { name: 'pairs', path, line: 23 }), /links\.py:18 write in Links\.connect/);
  assert.match(await call('callers', { name: 'around' }), /errand\/memory\/recall\.py/);
  assert.match(await call('callees', { name: 'Links.connect' }), /^similarity at /m);
  assert.match(
    await call('stores', { name: 'links' }),
    /^ {2}writes at errand\/memory\/links\.py:\d+ in Links\.connect/m,
  );
  assert.match(await call('stores'), /taken to be MEM-OBJ-links/);
  assert.match(await refusal('callers', { name: '__init__' }), /several things have this name/);
  assert.match(await refusal('references', { name: 'pair', path, line: 12 }), /not on that line/);
});

test('from scratch, it reads the commit in pages and nothing outside it, and leaves the repository alone', async (t) => {
  const [home, repo, outside] = [scratch(), scratch(), join(scratch(), 'private.txt')];
  const git = (...words) =>
    execFileSync('git', ['-C', repo, '-c', 'user.name=t', '-c', 'user.email=t@example.com', ...words]);
  const lines = Array.from({ length: 3000 }, (_, index) => `kept_${index} = "a line of some length"`);
  writeFileSync(join(repo, 'long.py'), lines.join('\n'));
  writeFileSync(outside, 'not for agents');
  symlinkSync(outside, join(repo, 'link.txt'));
  [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'First'],
  ].forEach((words) => git(...words));
  writeFileSync(join(repo, 'uncommitted.txt'), 'not for agents');
  const state = () => String(execFileSync('find', [repo, '-printf', '%p %s %T@\n']));
  const before = state();

  const { call, refusal, propose } = await agentFor(t, home, ['--repo', repo]);
  for (const path of [outside, 'link.txt', 'uncommitted.txt', '.git/config', `../..${outside}`])
    assert.doesNotMatch(await refusal('read', { path }), /not for agents/);
  assert.equal(await call('search', { query: 'not for agents' }), '[nothing]');
  const pages = [];
  for (let offset = 0; offset >= 0; offset = Number(/"offset": (\d+)\]$/.exec(pages.at(-1))?.[1] ?? -1))
    pages.push(await call('read', { path: 'long.py', offset }));
  assert.ok(pages.length > 2 && pages.every((page) => page.length < 25_000));
  assert.deepEqual(pages.join('\n').match(/kept_.*/g), lines);

  const record = { id: 'MEM-OBJ-kept', label: 'Kept', path: 'long.py', quote: 'kept_7 =' };
  assert.equal((await propose({ by: 'Scout', records: [record] })).stored, 1);
  const { records } = JSON.parse(loci(home, ['export', '--repo', repo, '--format', 'json']).stdout);
  assert.equal(records.find(({ id }) => id === record.id).proposed_by, 'Scout');
  assert.equal(state(), before);
});

test('from scratch, what was found in the code folds into the routes that an agent proposes', async (t) => {
  const { home, repo } = desk();
  const { call, propose } = await agentFor(t, home, ['--repo', repo]);
  const [found] = /^\S+-RTE-\S+(?= .*found in the code)/m.exec(await call('records'));
  const [whole] = BATCH.records;
  const { refused } = await propose({
    ...BATCH,
    edges: [{ ...BATCH.edges[0], kind: 'part-of', from: found, to: whole.id }],
  });
  assert.deepEqual(refused, []);
  const pairs = await call('open_pairs');
  assert.ok(!pairs.includes(found), pairs);
  assert.match(pairs, /^MEM-RTE-load-links\n {2}(writes|reads): \S+ \(code\)/m);
});

test('the library gives its reports and none of its notes, even with no analysis open', async (t) => {
  const { home, args, report } = desk();
  loci(home, ['add', ...args]);
  loci(home, ['note', 'add', report, '--record', 'MEM-OBJ-links', '--text', 'A confidential remark.']);
  assert.match(loci(home, ['search', 'confidential']).stdout, /Errand/);
  const { call, refusal } = await agentFor(t, home, []);
  assert.equal(await call('library_search', { query: 'confidential' }), '[nothing]');
  assert.match(await call('library_search', { query: 'links' }), /^Errand \| MEM-OBJ-links/m);
  assert.match(await call('library_compare', { axis: 'storage_substrate' }), /^Errand\n {2}storage_substrate .*files/m);
  assert.match(await refusal('propose', BATCH), /no analysis is open/);
});

test('malformed and oversized messages get an error or none, and the server goes on', async (t) => {
  const own = desk();
  const { server, send, replyTo } = bareServer(t, own);
  server.stdin.write(
    Buffer.concat([Buffer.from('not JSON\n{"jsonrpc":\n\n[]\n{"id":1}\n'), Buffer.from([255, 0, 10])]),
  );
  send({ id: 2, method: 'tools/call', params: { name: 'confirm' } });
  assert.match((await replyTo(2)).error.message, /there is no tool confirm/);
  send(proposing(3, { by: 'Scout', records: manyRecords('many', 1001) }));
  assert.match((await replyTo(3)).result.content[0].text, /limit is 1000; nothing was stored; send it in parts/);
  send(proposing(4, { by: 'x'.repeat(17 << 20) }));
  assert.ok((await replyTo(4)).error);
  send(proposing(5, BATCH));
  assert.equal(JSON.parse((await replyTo(5)).result.content[0].text).stored, 3);
  server.stdin.end();
  assert.deepEqual(await once(server, 'exit'), [0, null]);
  assert.equal(own.proposals().items.length, 3);
});

test('when the client vanishes in mid-call, the server ends, with the batch stored wholly or not at all', async (t) => {
  const own = desk();
  const { server, send, replyTo } = bareServer(t, own);
  const batch = { by: 'Scout', records: manyRecords('many', 300) };
  await replyTo(0);
  send(proposing(1, batch));
  server.stdout.destroy();
  server.stdin.end();
  assert.deepEqual(await once(server, 'exit'), [0, null]);
  assert.ok([0, 300].includes(own.proposals().items.length));
  await (await agentFor(t, own.home, own.args)).propose(batch);
  assert.equal(own.proposals().items.length, 300);
});

test('two agents that write at once lose nothing, and a batch that both send is there once', async (t) => {
  const { home, args, proposals } = desk();
  const agents = await Promise.all([0, 1].map(() => agentFor(t, home, args)));
  const batches = (word) => [BATCH, ...['a', 'b'].map((part) => ({ by: word, records: manyRecords(word + part, 10) }))];
  const sent = agents.flatMap((agent, at) => batches(['one', 'two'][at]).map(agent.propose));
  assert.deepEqual(
    (await Promise.all(sent)).flatMap(({ refused }) => refused),
    [],
  );
  assert.deepEqual([proposals().items.length, proposals().batches.length], [43, 5]);
});

test('`loci propose` takes a file, and a batch is removed and restored by later commands', () => {
  const { home, args, proposals } = desk();
  const file = join(scratch(), 'batch.json');
  const wrong = { ...BATCH.edges[1], kind: 'writes', quote: 'nowhere' };
  writeFileSync(
    file,
    `\uFEFF${JSON.stringify({ ...BATCH, edges: [...BATCH.edges, wrong] }, null, 2).replaceAll('\n', '\r\n')}`,
  );
  const first = loci(home, ['propose', ...args, file, '--json']);
  const { batch, stored, refused } = JSON.parse(first.stdout);
  assert.deepEqual([first.status, stored, refused[0].list, refused[0].index], [1, 3, 'edges', 2]);
  const again = loci(home, ['propose', ...args, '-'], { input: JSON.stringify(BATCH) });
  assert.deepEqual([again.status, again.stdout.split(': ')[1]], [0, '0 stored, 3 there already, 0 refused\n']);
  const broken = loci(home, ['propose', ...args, '-'], { input: '{"by": ' });
  assert.deepEqual([broken.status, /not a batch of proposals/.test(broken.stderr)], [2, true]);

  loci(home, ['proposals', 'remove', ...args, '--batch', batch]);
  assert.match(loci(home, ['proposals', 'list', ...args]).stdout, /Scout: 3 proposals, removed\n$/);
  assert.equal(proposals().items.length, 0);
  loci(home, ['proposals', 'restore', ...args, '--batch', batch]);
  assert.equal(proposals().items.length, 3);
});
