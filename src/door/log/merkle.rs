//! The log's Merkle tree (RFC 6962). A writer keeps only its [`Frontier`]; a verifier keeps the whole [`Tree`].

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub type Hash = [u8; 32];

/// The roots of the full subtrees, largest first: at most 64 hashes, however many leaves there are.
#[derive(Debug, Clone, Default)]
pub struct Frontier {
    size: u64,
    peaks: Vec<Hash>,
}

/// Every full subtree's root, by height: 64 bytes a leaf.
#[derive(Debug, Default)]
pub struct Tree(Vec<Vec<Hash>>);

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

    /// Adds a leaf, and gives its proof and the new root. The last leaf's siblings are exactly the peaks before it.
    pub fn append(&mut self, leaf: Hash) -> (Inclusion, Hash) {
        let siblings = self.peaks.iter().rev();
        let hashes = siblings.clone().map(hex::encode).collect();
        let proved =
            (Inclusion { leaf_index: self.size, tree_size: self.size + 1, hashes }, fold(siblings.copied(), leaf));
        self.push(leaf);
        proved
    }
}

impl Tree {
    pub fn size(&self) -> u64 {
        self.0.first().map_or(0, |leaves| leaves.len() as u64)
    }

    pub fn push(&mut self, mut hash: Hash) {
        for level in &mut self.0 {
            level.push(hash);
            match level.as_slice() {
                [.., left, right] if level.len() % 2 == 0 => hash = node_hash(left, right),
                _ => return,
            }
        }
        self.0.push(vec![hash]);
    }

    /// The root when the tree had `size` leaves; `None` if it has fewer.
    pub fn root_at(&self, size: u64) -> Option<Hash> {
        let size = usize::try_from(size).ok().filter(|_| size <= self.size())?;
        let levels = self.0.iter().enumerate().filter(|(height, _)| (size >> height) % 2 == 1);
        Some(root_of(levels.map(|(height, level)| level[(size >> height) - 1])))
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

pub fn leaf_hash(leaf: &str) -> Hash {
    Sha256::new_with_prefix([0]).chain_update(leaf).finalize().into()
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
        let (leaves, mut frontier, mut tree) = (leaves(70), Frontier::default(), Tree::default());
        leaves.iter().for_each(|leaf| tree.push(*leaf));
        for (index, leaf) in leaves.iter().enumerate() {
            let (inclusion, root) = frontier.append(*leaf);
            assert_eq!(root, root_by_definition(&leaves[..=index]));
            assert_eq!(inclusion.hashes, path_by_definition(index, &leaves[..=index]));
            assert_eq!(tree.root_at(inclusion.tree_size), Some(root));
            assert_eq!(frontier.root(), root);
            assert_eq!(frontier.peaks.len(), frontier.size.count_ones() as usize);
        }
        assert_eq!((tree.root_at(0), tree.root_at(71)), (Some(root_by_definition(&[])), None));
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
