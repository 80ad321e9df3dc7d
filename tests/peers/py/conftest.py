import json
import os
import secrets
import subprocess
from collections.abc import Iterator
from typing import Any

import httpx
import pytest


class Mock:
    def __init__(self, url: str, token: str) -> None:
        self.url = url
        self.headers = {"Authorization": f"Bearer {token}"}

    def control(self, route: str, body: object = None) -> Any:
        """POSTs the body to /_mock/ROUTE, or with none GETs it."""
        method = "GET" if body is None else "POST"
        url = f"{self.url}/_mock/{route}"
        answer = httpx.request(method, url, json=body, headers=self.headers, trust_env=False)
        assert answer.is_success, answer.text
        return answer.json()


@pytest.fixture
def front_door() -> Iterator[Mock]:
    token = secrets.token_hex()
    command = "frontdoor mock serve --in-memory --port 0 --auto-approve 1s --quiet -o json"
    env = {**os.environ, "FRONTDOOR_REVIEWER_TOKEN": token}
    with subprocess.Popen(command.split(), env=env, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            ready = json.loads(process.stdout.readline())
            assert "url" in ready, ready
            yield Mock(ready["url"], token)
        finally:
            process.kill()
