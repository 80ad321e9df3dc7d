"""An MCP tool that reports progress and asks its caller a question. With a URL, this is its client
instead, and prints what it saw."""

import asyncio
import json
import sys

from mcp import Client, types
from mcp.server.mcpserver import Context, MCPServer
from pydantic import BaseModel

from serving import serve

server = MCPServer("refunds", log_level="WARNING")
progress_was_seen = asyncio.Event()


class Confirmation(BaseModel):
    amount: int


@server.tool()
async def slow(context: Context) -> str:
    """Ends only once its client has had the progress, and has said so."""
    progress_was_seen.clear()
    await context.report_progress(1, 2)
    await asyncio.wait_for(progress_was_seen.wait(), 20)
    return "done"


@server.tool()
async def seen() -> str:
    progress_was_seen.set()
    return "noted"


@server.tool()
async def refund(context: Context) -> str:
    answer = await context.elicit("How much?", Confirmation)
    return f"refunded {answer.data.amount}" if answer.action == "accept" else "declined"


async def visit(url: str) -> list[object]:
    async def confirm(context: object, params: object) -> types.ElicitResult:
        return types.ElicitResult(action="accept", content={"amount": 40})

    has_progress = asyncio.Event()

    async def on_progress(progress: float, total: float | None, message: str | None) -> None:
        has_progress.set()

    async with Client(f"{url}/mcp", mode="legacy", elicitation_callback=confirm) as client:
        call = asyncio.create_task(client.call_tool("slow", progress_callback=on_progress))
        await asyncio.wait_for(has_progress.wait(), 20)
        await client.call_tool("seen")
        return [
            result.structured_content for result in [await call, await client.call_tool("refund")]
        ]


if len(sys.argv) > 1:
    print(json.dumps(asyncio.run(visit(sys.argv[1]))))
else:
    serve(lambda _origin: server.streamable_http_app())
