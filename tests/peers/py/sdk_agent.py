"""A careful calling agent on the official A2A client. It asks the one in FRONTDOOR_URL."""

import asyncio
import os
import sys
from uuid import uuid4

import httpx
from a2a.client import Client, ClientConfig, create_client
from a2a.helpers import new_data_part
from a2a.types import GetTaskRequest, Message, Role, SendMessageRequest, Task, TaskState
from a2a.utils.errors import A2AError

IN_FLIGHT = (TaskState.TASK_STATE_SUBMITTED, TaskState.TASK_STATE_WORKING)
PAUSED = (TaskState.TASK_STATE_INPUT_REQUIRED, TaskState.TASK_STATE_AUTH_REQUIRED)


class Unknown(Exception):
    """The business may have acted."""


def order_status(url: str, order_id: str) -> bool:
    return asyncio.run(ask(url, order_id))


async def ask(url: str, order_id: str) -> bool:
    async with httpx.AsyncClient(timeout=60, trust_env=False) as http:
        client = await create_client(url, ClientConfig(streaming=False, httpx_client=http))
        task = await send(client, order_id, None)
        for _ in range(3):
            task = await follow(client, task)
            if task.status.state not in PAUSED:
                break
            task = await send(client, order_id, task.id)
        return task.status.state == TaskState.TASK_STATE_COMPLETED


async def send(client: Client, order_id: str, task_id: str | None) -> Task:
    parts = [new_data_part({"skill": "order_status", "orderId": order_id})]
    message = Message(message_id=str(uuid4()), role=Role.ROLE_USER, task_id=task_id, parts=parts)
    try:
        [response] = [it async for it in client.send_message(SendMessageRequest(message=message))]
    except A2AError as error:
        raise Unknown from error
    return response.task


async def follow(client: Client, task: Task) -> Task:
    pause = 1
    while task.status.state in IN_FLIGHT:
        await asyncio.sleep(pause)
        pause = 1
        try:
            task = await client.get_task(GetTaskRequest(id=task.id))
        except A2AError as error:
            if isinstance(error.__cause__, httpx.HTTPStatusError):
                pause = int(error.__cause__.response.headers.get("retry-after", pause))
    return task


if __name__ == "__main__":
    sys.exit(0 if order_status(os.environ["FRONTDOOR_URL"], "PO-1001") else 1)
