// Run by the Go tests of examples/mcp, with the command that starts the server.
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: "sen-test", version: "0" });
await client.connect(new StdioClientTransport({ command, args }));
try {
  const { tools } = await client.listTools();
  assert.equal(tools.length, 9);
  for (const { name, annotations } of tools) {
    assert.equal(annotations?.readOnlyHint, true, name);
    const result = await client.callTool({ name });
    const [first] = result.content;
    assert(first.type === "text" && first.text !== "", name);
    // Only read_note needs an argument.
    assert.equal(result.isError ?? false, name === "read_note", first.text);
  }
  const news = await client.callTool({ name: "read_news", arguments: { query: "zèbre" } });
  assert.match(JSON.stringify(news.content), /zèbre/);
  await assert.rejects(client.callTool({ name: "place_order" }), /place_order/);
} finally {
  await client.close();
}
