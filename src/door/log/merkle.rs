//! The log's Merkle tree (RFC 6962). A writer keeps only its [`Frontier`]; a verifier keeps the whole [`Tree`].
//!
//! A proof is a list of spans of leaves. Whatever knows the [`Nodes`] that make up those spans can hash them.

use std::collections::HashMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub type Hash = [u8; 32];

/// The roots of the full subtrees, largest first: at most 64 hashes, however many leaves there are.
#[derive(Debug, Clone, Default)]
pub struct Frontier {
    size: u64,
    peaks: Vec<Hash>,
}

/// The leaves, and the roots of the full subtrees from [`LOWEST_KEPT`] up: 36 bytes a leaf.
#[derive(Debug, Default)]
pub struct Tree {
    leaves: Vec<Hash>,
    upper: Vec<Vec<Hash>>,
}

/// Leaves that were added together, with all that their proofs need.
pub struct Batch {
    before: Frontier,
    /// For each leaf, its hash and then the roots of the subtrees that it completes.
    pub completed: Vec<Vec<Hash>>,
}

/// A full subtree.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node {
    pub height: u32,
    pub last_leaf: u64,
}

pub trait Nodes {
    fn node(&self, node: Node) -> Hash;

    fn hash_of(&self, span: &Range<u64>) -> Hash {
        root_of(nodes_of(span).map(|node| self.node(node)))
    }

    /// In hex.
    fn hashes(&self, spans: &[Range<u64>]) -> Vec<String> {
        spans.iter().map(|span| to_hex(&self.hash_of(span))).collect()
    }

    fn inclusion(&self, leaf_index: u64, tree_size: u64) -> Inclusion {
        let mut spans = descend(leaf_index, tree_size, |span| span.end - span.start == 1).0;
        spans.reverse();
        Inclusion { leaf_index, tree_size, hashes: self.hashes(&spans) }
    }
}

/// The lower ones take at most 15 hashes to work out again.
const LOWEST_KEPT: u32 = 4;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Inclusion {
    pub leaf_index: u64,
    pub tree_size: u64,
    /// In hex, from the leaf to the root.
    pub hashes: Vec<String>,
}

impl Frontier {
    /// `None` unless a tree of this size has so many peaks.
    pub fn from_peaks(size: u64, peaks: Vec<Hash>) -> Option<Self> {
        (peaks.len() == size.count_ones() as usize).then_some(Self { size, peaks })
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    pub fn peaks(&self) -> &[Hash] {
        &self.peaks
    }

    pub fn root(&self) -> Hash {
        root_of(self.peaks.iter().rev().copied())
    }

    pub fn push(&mut self, leaf: Hash) {
        let joined = self.peaks.len() - self.size.trailing_ones() as usize;
        let peak = fold(self.peaks.drain(joined..).rev(), leaf);
        self.peaks.push(peak);
        self.size += 1;
    }

    pub fn extend(&mut self, leaves: impl IntoIterator<Item = Hash>) -> Batch {
        let before = self.clone();
        let add = |leaf| {
            let mut completed = vec![leaf];
            let joined = self.peaks.len() - self.size.trailing_ones() as usize;
            for left in self.peaks.drain(joined..).rev() {
                completed.push(node_hash(&left, &completed[completed.len() - 1]));
            }
            self.peaks.extend(completed.last());
            self.size += 1;
            completed
        };
        Batch { before, completed: leaves.into_iter().map(add).collect() }
    }
}

impl Batch {
    pub fn leaves(&self) -> Range<u64> {
        self.before.size..self.before.size + self.completed.len() as u64
    }
}

impl Nodes for HashMap<Node, Hash> {
    fn node(&self, node: Node) -> Hash {
        self[&node]
    }
}

impl Nodes for Batch {
    /// Of the older nodes, a new leaf's proof holds only peaks.
    fn node(&self, Node { height, last_leaf }: Node) -> Hash {
        match last_leaf.checked_sub(self.before.size) {
            Some(place) => self.completed[place as usize][height as usize],
            None => self.before.peaks[(self.before.size >> height >> 1).count_ones() as usize],
        }
    }
}

impl Tree {
    pub fn size(&self) -> u64 {
        self.leaves.len() as u64
    }

    pub fn leaf(&self, index: u64) -> Option<Hash> {
        self.leaves.get(usize::try_from(index).ok()?).copied()
    }

    pub fn push(&mut self, leaf: Hash) {
        let last_leaf = self.size();
        self.leaves.push(leaf);
        for height in LOWEST_KEPT..=last_leaf.trailing_ones() {
            let hash = self.join(Node { height, last_leaf });
            match self.upper.get_mut((height - LOWEST_KEPT) as usize) {
                Some(level) => level.push(hash),
                None => self.upper.push(vec![hash]),
            }
        }
    }

    /// The root when the tree had `size` leaves; `None` if it has fewer.
    pub fn root_at(&self, size: u64) -> Option<Hash> {
        (size <= self.size()).then(|| self.hash_of(&(0..size)))
    }

    fn join(&self, Node { height, last_leaf }: Node) -> Hash {
        let height = height - 1;
        let [left, right] =
            [last_leaf - (1 << height), last_leaf].map(|last_leaf| self.node(Node { height, last_leaf }));
        node_hash(&left, &right)
    }
}

impl Nodes for Tree {
    fn node(&self, node @ Node { height, last_leaf }: Node) -> Hash {
        match height {
            0 => self.leaves[last_leaf as usize],
            1..LOWEST_KEPT => self.join(node),
            _ => self.upper[(height - LOWEST_KEPT) as usize][(last_leaf >> height) as usize],
        }
    }
}

impl Inclusion {
    /// The root that this proof gives for a leaf (RFC 9162 §2.1.3.2); `None` if it does not fit its own sizes.
    pub fn root(&self, leaf: Hash) -> Option<Hash> {
        let (mut index, mut last, mut root) = (self.leaf_index, self.tree_size.checked_sub(1)?, leaf);
        if index > last {
            return None;
        }
        for sibling in &self.hashes {
            let sibling = parse_hash(sibling).filter(|_| last > 0)?;
            if index % 2 == 1 || index == last {
                root = node_hash(&sibling, &root);
                let skipped = index.trailing_zeros();
                (index, last) = (index >> skipped, last >> skipped);
            } else {
                root = node_hash(&root, &sibling);
            }
            (index, last) = (index / 2, last / 2);
        }
        (last == 0).then_some(root)
    }
}

/// The spans whose hashes prove that the tree of `new` leaves extends that of `old` (RFC 9162 §2.1.4.1).
pub fn consistency(old: u64, new: u64) -> Vec<Range<u64>> {
    let Some(last) = old.checked_sub(1) else { return Vec::new() };
    let (mut spans, reached) = descend(last, new, |span| span.end == old);
    // The verifier has the old root.
    spans.extend(Some(reached).filter(|span| span.start > 0));
    spans.reverse();
    spans
}

/// The full subtrees of a span of a proof, the smallest first.
pub fn nodes_of(span: &Range<u64>) -> impl Iterator<Item = Node> {
    let mut left = span.end - span.start;
    std::iter::from_fn(move || {
        let node = Node { height: left.trailing_zeros(), last_leaf: span.start + left.checked_sub(1)? };
        left &= left - 1;
        Some(node)
    })
}

/// Goes from the root toward a leaf. Gives the siblings on the way, and the span at which it stopped.
fn descend(leaf: u64, size: u64, stops_at: impl Fn(&Range<u64>) -> bool) -> (Vec<Range<u64>>, Range<u64>) {
    let mut siblings = Vec::new();
    let mut span = 0..size;
    while !stops_at(&span) {
        let middle = span.start + (span.end - span.start).next_power_of_two() / 2;
        let [left, right] = [span.start..middle, middle..span.end];
        let sibling;
        (span, sibling) = if leaf < middle { (left, right) } else { (right, left) };
        siblings.push(sibling);
    }
    (siblings, span)
}

pub fn leaf_hash(leaf: &str) -> Hash {
    Sha256::new_with_prefix([0]).chain_update(leaf).finalize().into()
}

/// Several times as fast as `hex::encode`, and a proof has some twenty hashes.
fn to_hex(hash: &Hash) -> String {
    let mut digits = vec![0; 2 * hash.len()];
    hex::encode_to_slice(hash, &mut digits).expect("it has room for them");
    String::from_utf8(digits).expect("hex is ASCII")
}

pub fn parse_hash(text: &str) -> Option<Hash> {
    hex::FromHex::from_hex(text).ok()
}

fn node_hash(left: &Hash, right: &Hash) -> Hash {
    Sha256::new_with_prefix([1]).chain_update(left).chain_update(right).finalize().into()
}

/// The root over full subtrees, the smallest first.
fn root_of(mut peaks: impl Iterator<Item = Hash>) -> Hash {
    peaks.next().map_or_else(|| Sha256::digest([]).into(), |smallest| fold(peaks, smallest))
}

/// Hangs `right` under each of the subtrees to its left, the nearest first.
fn fold(lefts: impl Iterator<Item = Hash>, right: Hash) -> Hash {
    lefts.fold(right, |right, left| node_hash(&left, &right))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// RFC 6962 §2.1, as it is written.
    fn root_by_definition(leaves: &[Hash]) -> Hash {
        match leaves {
            [] => Sha256::digest([]).into(),
            [leaf] => *leaf,
            _ => {
                let (left, right) = leaves.split_at(leaves.len().next_power_of_two() / 2);
                node_hash(&root_by_definition(left), &root_by_definition(right))
            }
        }
    }

    fn path_by_definition(index: usize, leaves: &[Hash]) -> Vec<String> {
        if leaves.len() == 1 {
            return Vec::new();
        }
        let (left, right) = leaves.split_at(leaves.len().next_power_of_two() / 2);
        let (mut path, other) = match index.checked_sub(left.len()) {
            None => (path_by_definition(index, left), right),
            Some(index) => (path_by_definition(index, right), left),
        };
        path.push(hex::encode(root_by_definition(other)));
        path
    }

    fn leaves(count: usize) -> Vec<Hash> {
        (0..count).map(|number| leaf_hash(&number.to_string())).collect()
    }

    #[test]
    fn the_frontier_and_the_tree_agree_with_the_definition_at_every_size() {
        let leaves = leaves(70);
        let mut tree = Tree::default();
        leaves.iter().for_each(|leaf| tree.push(*leaf));
        for width in [1, 2, 3, 7, 33] {
            let mut frontier = Frontier::default();
            for chunk in leaves.chunks(width) {
                let batch = frontier.extend(chunk.iter().copied());
                let size = frontier.size;
                let so_far = &leaves[..size as usize];
                assert_eq!([Some(frontier.root()), tree.root_at(size)], [Some(root_by_definition(so_far)); 2]);
                for index in batch.leaves() {
                    assert_eq!(batch.inclusion(index, size).hashes, path_by_definition(index as usize, so_far));
                    assert_eq!(tree.inclusion(index, size), batch.inclusion(index, size));
                }
            }
        }
        assert_eq!((tree.root_at(0), tree.root_at(71)), (Some(root_by_definition(&[])), None));
    }

    #[test]
    fn consistency_proofs_are_those_of_the_rfcs_example() {
        assert_eq!(consistency(3, 7), [2..3, 3..4, 0..2, 4..7]);
        assert_eq!(consistency(4, 7), Vec::from_iter(Some(4..7)));
        assert_eq!(consistency(6, 7), [4..6, 6..7, 0..4]);
        assert!(consistency(7, 7).is_empty() && consistency(0, 7).is_empty());
    }

    #[test]
    fn a_proof_holds_for_its_own_place_and_length_only() {
        for size in 1..20 {
            let leaves = leaves(size);
            let root = Some(root_by_definition(&leaves));
            for (index, leaf) in leaves.iter().enumerate() {
                let hashes = path_by_definition(index, &leaves);
                let proof = |leaf_index, hashes| Inclusion { leaf_index, tree_size: size as u64, hashes }.root(*leaf);
                assert!((0..21).all(|claimed| (proof(claimed, hashes.clone()) == root) == (claimed == index as u64)));
                assert_eq!(proof(index as u64, [hashes.clone(), vec![hex::encode(leaf)]].concat()), None);
            }
        }
    }
}
