//! One turn's conversation with an MCP server: find its revision, then call the tool.
//!
//! The revision is found with requests that run no tool, and afresh for each turn, so a server can be
//! swapped under a running mock.

use rmcp::RoleClient;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, ClientCapabilities, ClientConfig, ErrorCode, Implementation,
    ProtocolVersion, ServerCapabilities, ServerPeerInfo,
};
use rmcp::service::{
    ClientInitializeError, ClientLifecycleMode, ClientServiceExt, RunningService, ServiceError, serve_directly,
};

use super::transport::Transport;
use super::trouble::McpError;
use crate::emissar::contract::limits::{self, cut};

type Session = RunningService<RoleClient, ClientConfig>;

const CURRENT: ProtocolVersion = ProtocolVersion::V_2026_07_28;
const WITH_HANDSHAKE: [ProtocolVersion; 3] =
    [ProtocolVersion::V_2025_11_25, ProtocolVersion::V_2025_06_18, ProtocolVersion::V_2025_03_26];
const TOOL_PAGES: usize = 100;

pub(super) async fn call_tool(
    transport: &Transport,
    params: CallToolRequestParams,
) -> Result<CallToolResponse, McpError> {
    match call_in_new_session(transport, params.clone()).await {
        Err(McpError::SessionGone(_)) => call_in_new_session(transport, params).await,
        other => other,
    }
}

async fn call_in_new_session(
    transport: &Transport,
    params: CallToolRequestParams,
) -> Result<CallToolResponse, McpError> {
    let session = open(transport).await?;
    let explain = |error| match error {
        ServiceError::UnexpectedResponse => McpError::Unreadable("its result is not a tool's result".into()),
        other => transport.explain(other),
    };
    // Not `call_tool`, which answers a request for input by calling the tool again.
    match session.call_tool_once(params.clone()).await.map_err(explain) {
        // The server checks headers before it runs the tool. rmcp learns from the list which
        // arguments `x-mcp-header` wants repeated as headers.
        Err(McpError::Refused { status: 400, code: Some(ErrorCode::HEADER_MISMATCH), .. }) => {
            session.list_all_tools_with_max_pages(TOOL_PAGES).await.map_err(|error| transport.explain(error))?;
            session.call_tool_once(params).await.map_err(explain)
        }
        other => other,
    }
}

/// rmcp's `Auto` mode would also try the handshake after a timeout, and never on a server that lists
/// only earlier revisions.
async fn open(transport: &Transport) -> Result<Session, McpError> {
    let discover = ClientLifecycleMode::Discover { preferred_versions: vec![CURRENT] };
    let probe = match client(CURRENT).serve_with_lifecycle(transport.for_rmcp(), discover).await {
        Ok(session) => return Ok(session),
        Err(error) => transport.explain(error),
    };
    // The Java SDK's stateless servers answer any method that they do not know with 500.
    let has_failed = matches!(probe, McpError::Refused { status: 500.., .. });
    if !probe.may_be_of_revision() && !has_failed {
        return Err(probe);
    }
    let may_lack_discovery =
        matches!(probe, McpError::Refused { code: Some(ErrorCode::METHOD_NOT_FOUND), .. } | McpError::Unreadable(_));
    match shake_hands(transport).await {
        // With neither discovery nor a handshake, only the current revision is left.
        Err(refusal @ McpError::Refused { .. }) if may_lack_discovery && refusal.may_be_of_revision() => {
            let server = ServerPeerInfo::new(CURRENT, ServerCapabilities::default());
            Ok(serve_directly(client(CURRENT), transport.for_rmcp(), Some(server)))
        }
        Err(refusal @ McpError::Refused { .. }) if probe.is_of_current_revision() && refusal.may_be_of_revision() => {
            Err(probe)
        }
        // It has no handshake, so its failure at discovery was a real one.
        Err(refusal @ McpError::Refused { .. }) if has_failed && refusal.may_be_of_revision() => Err(probe),
        other => other,
    }
}

async fn shake_hands(transport: &Transport) -> Result<Session, McpError> {
    let unspoken = |revision: &ProtocolVersion| McpError::Revision(cut(revision.as_str(), limits::ID_CHARS).into());
    let [newest, ..] = WITH_HANDSHAKE;
    let opened = client(newest).serve_with_lifecycle(transport.for_rmcp(), ClientLifecycleMode::Initialize).await;
    let session = opened.map_err(|error| match &error {
        ClientInitializeError::NoCompatibleProtocolVersion { server_supported, .. } if !server_supported.is_empty() => {
            unspoken(&server_supported[0])
        }
        // The earlier revisions refuse a version with the code that later means a tool's bad arguments.
        _ => match transport.explain(error) {
            McpError::Refused { status, code: Some(ErrorCode::INVALID_PARAMS), summary } => {
                McpError::Refused { status, code: Some(ErrorCode::UNSUPPORTED_PROTOCOL_VERSION), summary }
            }
            other => other,
        },
    })?;
    match session.peer_info() {
        Some(server) if !WITH_HANDSHAKE.contains(&server.protocol_version) => Err(unspoken(&server.protocol_version)),
        _ => Ok(session),
    }
}

fn client(revision: ProtocolVersion) -> ClientConfig {
    let name = Implementation::new(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"));
    ClientConfig::new(ClientCapabilities::default(), name).with_protocol_version(revision)
}
