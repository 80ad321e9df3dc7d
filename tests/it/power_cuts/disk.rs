//! A disk whose power can be cut. A sandbox reaches it through the link `disk`.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{DirEntryExt, MetadataExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use tempfile::TempDir;

use crate::support::Sandbox;

pub struct Disk {
    root: TempDir,
    kind: Kind,
    cuts: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Keeps no contents but those that were synced, as `tests/peers/rs/synced.rs` records them.
    Recorded,
    /// The same for a program whose syncs do nothing.
    NeverSynced,
    /// A loop mount, which needs root.
    Ext4,
}

/// By path: a file's contents, or `None` for a folder.
type Tree = BTreeMap<PathBuf, Option<Vec<u8>>>;

static RECORDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let library = Path::new(env!("CARGO_TARGET_TMPDIR")).join("synced.so");
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/peers/rs/synced.rs");
    run(Command::new("rustc")
        .args(["--edition=2024", "--crate-type=cdylib", "-O", source, "--out-dir"])
        .arg(folder.path()));
    fs::rename(folder.path().join("libsynced.so"), &library).unwrap();
    library
});

impl Kind {
    pub fn chosen() -> Self {
        match std::env::var("FRONTDOOR_TEST_DISK").as_deref() {
            Ok("ext4") => Self::Ext4,
            Ok(other) => panic!("FRONTDOOR_TEST_DISK is {other}, and only ext4 is known"),
            Err(_) => Self::Recorded,
        }
    }
}

impl Disk {
    pub fn new(kind: Kind) -> Self {
        // In memory no inode's number is used twice, and the door syncs file by file, which the recorder can see.
        let root = if kind == Kind::Ext4 { tempfile::tempdir() } else { tempfile::tempdir_in("/dev/shm") };
        let disk = Self { root: root.unwrap(), kind, cuts: 0 };
        fs::create_dir(disk.path("live")).unwrap();
        fs::create_dir(disk.path("synced")).unwrap();
        if kind == Kind::Ext4 {
            fs::File::create(disk.path("image")).unwrap().set_len(256 << 20).unwrap();
            run(Command::new("mkfs.ext4").args(["-q", "-b4096", "-Elazy_itable_init=0"]).arg(disk.path("image")));
            disk.mount();
        }
        disk
    }

    /// The sandbox, with this disk under what it runs.
    pub fn attach(&self, sandbox: &Sandbox) -> Sandbox {
        symlink(self.path("live"), sandbox.path("disk")).unwrap();
        if self.kind == Kind::Ext4 {
            return sandbox.clone();
        }
        let root = self.root.path().canonicalize().unwrap();
        sandbox.with_env("LD_PRELOAD", RECORDER.to_str().unwrap()).with_env("SYNCED_ROOT", root.to_str().unwrap())
    }

    /// Makes the syncs of each path with this ending fail, or with `None` of no path.
    pub fn fail_syncs(&self, ending: Option<&str>) {
        match ending {
            Some(ending) => {
                fs::write(self.path("next"), ending).and_then(|()| fs::rename(self.path("next"), self.path("failing")))
            }
            None => fs::remove_file(self.path("failing")),
        }
        .unwrap();
    }

    /// Call it once the program has been killed.
    pub fn cut(&mut self) {
        self.cuts += 1;
        if self.kind == Kind::Ext4 {
            // The image holds only what the mounted file system has written out.
            run(Command::new("cp").arg("--sparse=always").args([self.path("image"), self.path("copy")]));
            run(Command::new("umount").arg(self.path("live")));
            fs::rename(self.path("copy"), self.path("image")).unwrap();
            return self.mount();
        }
        let live = self.path("live");
        let mut kept = Tree::new();
        if self.kind == Kind::NeverSynced {
            fs::remove_dir_all(self.path("synced")).unwrap();
        }
        // File systems differ in whether names and lengths reach the disk unasked, so the cuts take turns.
        if self.cuts.is_multiple_of(2) {
            self.keep_all_names(&live, &mut kept);
        } else {
            self.keep_synced_names(&live, &live.metadata().unwrap().ino().to_string(), &mut kept);
        }
        fs::remove_dir_all(&live).unwrap();
        fs::remove_dir_all(self.path("synced")).ok();
        fs::create_dir(&live).unwrap();
        fs::create_dir(self.path("synced")).unwrap();
        for (path, contents) in &kept {
            contents.as_ref().map_or_else(|| fs::create_dir(path), |bytes| fs::write(path, bytes)).unwrap();
        }
        // What has come through a cut is on the disk.
        let mut sync = Command::new("sync");
        run(sync.arg(&live).args(kept.keys()).env("LD_PRELOAD", &*RECORDER).env("SYNCED_ROOT", self.root.path()));
    }

    fn keep_synced_names(&self, folder: &Path, inode: &str, kept: &mut Tree) {
        for line in String::from_utf8(self.synced(inode)).unwrap().lines() {
            let [kind, inode, name] = Vec::from_iter(line.splitn(3, ' '))[..] else { panic!("{line}") };
            kept.insert(folder.join(name), (kind == "file").then(|| self.synced(inode)));
            if kind == "folder" {
                self.keep_synced_names(&folder.join(name), inode, kept);
            }
        }
    }

    /// What was not synced reads as zeros.
    fn keep_all_names(&self, folder: &Path, kept: &mut Tree) {
        for entry in folder.read_dir().unwrap().map(Result::unwrap) {
            let found = entry.metadata().unwrap();
            let mut contents = self.synced(&entry.ino().to_string());
            contents.resize(found.len() as usize, 0);
            kept.insert(entry.path(), found.is_file().then_some(contents));
            if found.is_dir() {
                self.keep_all_names(&entry.path(), kept);
            }
        }
    }

    fn synced(&self, inode: &str) -> Vec<u8> {
        fs::read(self.path("synced").join(inode)).unwrap_or_default()
    }

    /// With no commit on a timer, the image holds still while it is copied.
    fn mount(&self) {
        run(Command::new("mount").args(["-o", "loop,commit=600"]).args([self.path("image"), self.path("live")]));
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        if self.kind == Kind::Ext4 {
            Command::new("umount").arg(self.path("live")).status().ok();
        }
    }
}

#[track_caller]
fn run(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{:?}: {}", command.get_program(), String::from_utf8_lossy(&output.stderr));
}
