//! A receipt's file: the signed statement, and the proof that a log holds it.

use std::sync::Arc;

use serde::Serialize;

use super::merkle::{self, Batch, Frontier, Hash, Inclusion, Nodes};
use crate::door::dsse::{self, Envelope};
use crate::door::json::{Json, object};
use crate::door::keys::{SigningKey, VerifyingKey};
use crate::files::KB;
use crate::time::Time;

pub const TREE_HEAD_TYPE: &str = "application/vnd.agent-custody.treehead+json";

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Bundle {
    pub envelope: Envelope,
    pub tree_head: Envelope,
    pub inclusion: Inclusion,
}

/// The payload of a tree head whose signature holds.
pub struct TreeHead(Json);

/// A tree head whose signature holds, with what it says.
#[derive(Debug, Clone)]
pub struct SignedHead {
    pub envelope: Envelope,
    pub size: u64,
    pub root: Hash,
    pub time: Option<Time>,
}

/// A leaf's place in the batch that a log has taken.
pub struct Appended {
    pub batch: Arc<Batch>,
    pub index: u64,
    pub head: Arc<Envelope>,
}

impl Appended {
    pub fn prove(&self) -> (Envelope, Inclusion) {
        (Envelope::clone(&self.head), self.batch.inclusion(self.index, self.batch.leaves().end))
    }
}

impl SignedHead {
    pub fn verify(envelope: &Json, trusted: &[VerifyingKey], log_id: Option<&str>) -> Result<Self, String> {
        let head = TreeHead::verify(envelope, trusted)?;
        log_id.map_or(Ok(()), |log_id| head.names(log_id))?;
        let read = || {
            Some(Self {
                envelope: Envelope::from_json(envelope)?,
                size: head.size()?,
                root: head.root()?,
                time: head.time(),
            })
        };
        read().ok_or("it gives no size or no root".into())
    }
}

impl Bundle {
    pub fn to_json(&self) -> Json {
        object! {
            "envelope": self.envelope.to_json(),
            "treeHead": self.tree_head.to_json(),
            "inclusion": Json::of(&self.inclusion),
        }
    }

    pub fn to_file(&self) -> String {
        // The rest is the tree head, and a proof of up to some twenty hashes.
        let mut file = Vec::with_capacity(self.envelope.payload.len() + 3 * KB);
        serde_json::to_writer_pretty(&mut file, self).expect("our JSON has only string keys");
        String::from_utf8(file).expect("JSON is UTF-8")
    }
}

impl TreeHead {
    /// `log` is the name that a log server gives itself.
    pub fn sign(tree: &Frontier, log: Option<&str>, key: &SigningKey) -> Envelope {
        let head = object! { "treeSize": tree.size(), "rootHash": hex::encode(tree.root()), "timestamp": Time::now().to_string() };
        Envelope::sign(TREE_HEAD_TYPE, &head.with("log", log), key)
    }

    pub fn verify<'a>(
        envelope: &Json,
        trusted: impl IntoIterator<Item = &'a VerifyingKey> + Clone,
    ) -> Result<Self, String> {
        let head = dsse::verify(envelope, trusted)?.payload;
        match &envelope["payloadType"] {
            found if *found == TREE_HEAD_TYPE => Ok(Self(head)),
            other => Err(format!("its payloadType is {other}, not a tree head's")),
        }
    }

    pub fn size(&self) -> Option<u64> {
        self.0["treeSize"].as_u64()
    }

    pub fn root(&self) -> Option<Hash> {
        self.0["rootHash"].as_str().and_then(merkle::parse_hash)
    }

    pub fn time(&self) -> Option<Time> {
        self.0["timestamp"].as_str()?.parse().ok()
    }

    pub fn has_root(&self, root: Hash) -> bool {
        self.root() == Some(root)
    }

    pub fn names(&self, log_id: &str) -> Result<(), String> {
        match &self.0["log"] {
            found if *found == log_id => Ok(()),
            Json::Null => Err(format!("the tree head names no log, and \"{log_id}\" is expected")),
            other => Err(format!("the tree head names the log {other}, and \"{log_id}\" is expected")),
        }
    }

    pub fn has_size_of(&self, inclusion: &Json) -> Result<(), String> {
        if self.size().is_some() && self.size() == inclusion["treeSize"].as_u64() {
            return Ok(());
        }
        Err(format!("the tree head has {} leaves, and the proof is for {}", self.0["treeSize"], inclusion["treeSize"]))
    }

    /// Gives the proof back, parsed, if it leads from the leaf to this head's root.
    pub fn includes(&self, leaf: Hash, inclusion: &Json) -> Result<Inclusion, String> {
        let parse = || {
            Some(Inclusion {
                leaf_index: inclusion["leafIndex"].as_u64()?,
                tree_size: inclusion["treeSize"].as_u64()?,
                hashes: inclusion["hashes"].as_strings()?.into_iter().map(String::from).collect(),
            })
        };
        let proof = parse().ok_or("the inclusion proof is missing or malformed")?;
        match proof.root(leaf) {
            Some(root) if self.has_root(root) => Ok(proof),
            Some(_) => Err("the proof does not lead from this envelope to the tree head's root".into()),
            None => Err("the proof's hashes do not fit its leaf index and tree size".into()),
        }
    }
}
