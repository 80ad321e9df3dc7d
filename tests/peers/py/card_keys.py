"""A new key for PEER_ALG, for the peers that sign a card."""

import os

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from jwt import get_algorithm_by_name
from starlette.responses import JSONResponse
from starlette.routing import Route

ALG = os.environ.get("PEER_ALG", "ES256")
KID = "card-1"


def new_key() -> tuple[bytes, Route]:
    """The private key as PEM, and the route that publishes its public half."""
    key: ed25519.Ed25519PrivateKey | ec.EllipticCurvePrivateKey | rsa.RSAPrivateKey
    if ALG == "EdDSA":
        key = ed25519.Ed25519PrivateKey.generate()
    elif ALG.startswith("ES"):
        key = ec.generate_private_key(ec.SECP256R1() if ALG == "ES256" else ec.SECP384R1())
    else:
        key = rsa.generate_private_key(65537, 2048)
    jwk = get_algorithm_by_name(ALG).to_jwk(key.public_key(), as_dict=True)
    pem = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return pem, Route("/jwks.json", JSONResponse({"keys": [{**jwk, "kid": KID}]}))
