// Serves a card that the official SDK signed with a new key for PEER_ALG, and that key at /jwks.json.
// PEER_SCHEME adds a security scheme: "internal" as the SDK holds it, or "json" as A2A writes it.
import { generateKeyPairSync } from "node:crypto";
import { AGENT_CARD_PATH, AgentCard, generateAgentCardSignature } from "@a2a-js/sdk";
import { agentCardHandler } from "@a2a-js/sdk/server/express";
import express from "express";
import { serve } from "./serving.mjs";

const alg = process.env.PEER_ALG ?? "ES256";
const schemeForm = process.env.PEER_SCHEME;

function generateKeys() {
  if (alg === "EdDSA") return generateKeyPairSync("ed25519");
  if (alg.startsWith("ES")) return generateKeyPairSync("ec", { namedCurve: `P-${alg.slice(2)}` });
  return generateKeyPairSync("rsa", { modulusLength: 2048 });
}

const { privateKey, publicKey } = generateKeys();
const keys = [{ ...publicKey.export({ format: "jwk" }), kid: "card-1" }];

await serve((origin) => {
  const params = { ratio: 0.5, large: 1e21, off: false, none: "", 10: 1, 9: 2 };
  const card = AgentCard.fromJSON({
    name: "Zoë's 📦",
    description: "Has a signed card.",
    version: "1.0.0",
    supportedInterfaces: [
      { url: `${origin}/rpc`, protocolBinding: "JSONRPC", protocolVersion: "1.0" },
    ],
    capabilities: { streaming: false, extensions: [{ uri: "urn:example:units", params }] },
    securitySchemes: schemeForm && { bearer: { httpAuthSecurityScheme: { scheme: "bearer" } } },
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: [{ id: "echo", name: "Echo", description: "Echoes a message.", tags: ["echo"] }],
  });
  const served = schemeForm === "json" ? /** @type {AgentCard} */ (AgentCard.toJSON(card)) : card;
  const header = { alg, typ: "JOSE", kid: "card-1", jku: `${origin}/jwks.json` };
  const agentCardProvider = () => generateAgentCardSignature(privateKey, header)(served);
  return express()
    .use(`/${AGENT_CARD_PATH}`, agentCardHandler({ agentCardProvider }))
    .get("/jwks.json", (_request, response) => response.json({ keys }));
});
