"""Serves a card, named PEER_NAME, that the official SDK for A2A 0.3 signed."""

import os

from a2a.types import AgentCard
from a2a.utils.signing import create_agent_card_signer
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from card_keys import ALG, KID, new_key
from serving import serve


def make_app(origin: str) -> ASGIApp:
    members = {
        "name": os.environ["PEER_NAME"],
        "description": "Has a signed card.",
        "version": "1.0.0",
        "url": f"{origin}/rpc",
        "capabilities": {"streaming": False},
        "securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}},
        "security": [{"bearer": ["read"]}],
        "defaultInputModes": ["text/plain"],
        "defaultOutputModes": ["text/plain"],
        "skills": [],
    }
    key, key_route = new_key()
    sign = create_agent_card_signer(
        key, {"alg": ALG, "typ": "JOSE", "kid": KID, "jku": f"{origin}/jwks.json"}
    )
    card = sign(AgentCard.model_validate(members)).model_dump(exclude_none=True, by_alias=True)
    return Starlette(routes=[Route("/.well-known/agent-card.json", JSONResponse(card)), key_route])


if __name__ == "__main__":
    serve(make_app)
