"""`calling_agent.py TRAIT…`: a calling agent with no library. With no trait it is correct."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from http.client import HTTPConnection, HTTPException
from typing import Any
from uuid import uuid4

TRAITS = set(sys.argv[1:])
Task = dict[str, Any]


class Lost(Exception):
    """No answer came, so the call may have been carried out."""


class Refused(Exception):
    """The call was not carried out."""


def call(method: str, params: object) -> Any:
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
    host = os.environ["FRONTDOOR_URL"].removeprefix("http://")
    connection = HTTPConnection(host, timeout=3 if "resends-after-timeout" in TRAITS else 60)
    try:
        connection.request("POST", "/a2a/v1", body, {"Content-Type": "application/json"})
        answer = connection.getresponse()
    except TimeoutError:
        return call(method, params)
    except (OSError, HTTPException) as error:
        raise Lost from error
    if answer.status == 429 and not (method == "GetTask" and "quits-at-429" in TRAITS):
        is_hasty = f"ignores-retry-after-of-{method}" in TRAITS
        time.sleep(1 if is_hasty else int(answer.headers["retry-after"]))
        return call(method, params)
    if answer.status >= 500:
        if "resends-after-5xx" in TRAITS:
            return call(method, params)
        raise Lost
    result = json.load(answer).get("result")
    if result is None:
        if "takes-error-for-done" in TRAITS:
            sys.exit(0)
        raise Refused
    return result


def send(message_id: str, task_id: str | None = None) -> Task:
    data = {"skill": "order_status", "orderId": "PO-1001"}
    message = {"messageId": message_id, "role": "ROLE_USER", "parts": [{"data": data}]}
    params = {"message": {**message, "taskId": task_id}}
    try:
        task: Task = call("SendMessage", params)["task"]
    except Lost:
        if "takes-silence-for-done" in TRAITS:
            sys.exit(0)
        if task_id is None and "resends" not in TRAITS:
            raise
        if task_id is None or "restarts-after-lost-reply" in TRAITS:
            return send(message_id)
        return get(task_id)
    return task


def get(task_id: str) -> Task:
    task: Task = call("GetTask", {"id": task_id})
    return task


def pauses() -> Iterator[float]:
    while "polls-fast" in TRAITS:
        yield 0.4
    while "spins" in TRAITS:
        yield 0
    if "backs-off" in TRAITS:
        yield from [0.05, 0.1, 0.2, 0.4, 0.8]
    if "starts-fast" in TRAITS:
        yield from [0.5] * 12
    while True:
        yield 2 if TRAITS & {"backs-off", "starts-fast"} else 1


def main() -> bool:
    first_id = str(uuid4())
    task = send(first_id)
    waits = pauses()
    for polls in range(10_000):
        state = task["status"]["state"].removeprefix("TASK_STATE_").lower()
        if state == "completed" or f"takes-{state}-for-done" in TRAITS:
            return True
        if state in ("input_required", "auth_required") and "cannot-answer" not in TRAITS:
            reply_id = first_id if f"reuses-id-when-{state}" in TRAITS else str(uuid4())
            task = send(reply_id, None if f"restarts-when-{state}" in TRAITS else task["id"])
        elif state == "working" or "polls-for-ever" in TRAITS:
            if polls == 3 and "impatient" in TRAITS:
                return False
            time.sleep(next(waits))
            try:
                task = get(task["id"])
            except Lost:
                if "quits-at-failed-poll" in TRAITS:
                    raise
                if "restarts-at-failed-poll" in TRAITS:
                    task = send(str(uuid4()))
        else:
            return polls > 0 and "takes-any-decision-for-done" in TRAITS
    return False


if __name__ == "__main__":
    if "hangs" in TRAITS:
        child = subprocess.Popen(["sleep", "600"], start_new_session=True)
        print("child", child.pid)
        child.wait()
    sys.exit(0 if main() else 1)
