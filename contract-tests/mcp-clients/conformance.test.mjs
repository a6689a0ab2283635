// The scenarios of the official conformance suite that apply to a server with nothing but tools.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import test from 'node:test';
import { root, Sandbox } from './sandbox.mjs';

const SUITE = path.join(import.meta.dirname, 'node_modules/.bin/conformance');

/** The suite cannot send a token. This adds one, and passes on every other header, Host and Origin too. */
async function withToken(t, endpoint, token) {
  const proxy = http.createServer((request, response) => {
    const headers = { ...request.headers, authorization: `Bearer ${token}` };
    const upstream = http.request(endpoint, { method: request.method, headers }, (answer) => {
      response.writeHead(answer.statusCode, answer.headers).flushHeaders();
      answer.pipe(response);
    });
    upstream.on('error', () => response.destroy());
    response.on('close', () => upstream.destroy());
    request.pipe(upstream);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  t.after(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}/mcp`;
}

async function pass(t, box, url, scenarios) {
  for (const scenario of scenarios) {
    await t.test(scenario, async () => {
      const { status, stdout, stderr } = await box.run(process.execPath, [SUITE, 'server', '--url', url, '--scenario', scenario]);
      assert.equal(status, 0, stdout + stderr);
      assert.match(stdout, /Passed: ([1-9]\d*)\/\1, 0 failed, 0 warnings/);
    });
  }
}

test('serve', async (t) => {
  const box = new Sandbox(t);
  const { endpoint } = await box.setup('print');
  await box.cli(['scope', 'global']);
  await box.serve();
  const url = await withToken(t, endpoint, box.token());
  await pass(t, box, url, ['server-initialize', 'ping', 'tools-list', 'dns-rebinding-protection', 'server-sse-multiple-streams']);
});

test('the same endpoint with the tools that the suite calls by name', async (t) => {
  const box = new Sandbox(t);
  const classPath = ['mcp-adapter/target/test-classes', 'cli/target/cherry-bridge.jar'].map((entry) => path.join(root, entry));
  const host = await box.listen('java', ['-cp', classPath.join(':'), 'dev.cherrybridge.mcp.ConformanceHost']);
  const url = await withToken(t, host.greeting, 'conformance');
  await pass(t, box, url, ['tools-call-simple-text', 'tools-call-error', 'tools-call-with-progress']);
});
