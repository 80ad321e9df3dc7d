"""Serves a card that the official SDK signed, to which its server adds the members of A2A 0.3."""

from a2a.server.routes import create_agent_card_routes
from a2a.types import AgentCard
from a2a.utils.signing import create_agent_card_signer
from google.protobuf.json_format import ParseDict
from starlette.applications import Starlette
from starlette.types import ASGIApp

from card_keys import ALG, KID, new_key
from serving import serve


def make_app(origin: str) -> ASGIApp:
    params = {"ratio": 0.5, "large": 1e21, "off": False, "none": "", "10": 1, "9": 2}
    members = {
        "name": "Zoë's 📦",
        "description": "Has a signed card.",
        "version": "1.0.0",
        "supportedInterfaces": [
            {"url": f"{origin}/rpc", "protocolBinding": "JSONRPC", "protocolVersion": each}
            for each in ("1.0", "0.3")
        ],
        "capabilities": {
            "streaming": False,
            "extensions": [{"uri": "urn:example:units", "params": params}],
        },
        "securitySchemes": {"bearer": {"httpAuthSecurityScheme": {"scheme": "bearer"}}},
        "securityRequirements": [{"schemes": {"bearer": {}}}],
        "defaultInputModes": ["text/plain"],
        "defaultOutputModes": ["text/plain"],
        "skills": [{"id": "echo", "name": "Echo", "description": "Echoes.", "tags": ["echo"]}],
    }
    key, key_route = new_key()
    sign = create_agent_card_signer(
        key, {"alg": ALG, "typ": "JOSE", "kid": KID, "jku": f"{origin}/jwks.json"}
    )
    card = sign(ParseDict(members, AgentCard()))
    return Starlette(routes=[*create_agent_card_routes(card), key_route])


if __name__ == "__main__":
    serve(make_app)
