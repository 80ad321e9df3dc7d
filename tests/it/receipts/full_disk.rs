//! A disk that really fills, and what the issuer then reports with no request.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use super::*;

struct SmallDisk(PathBuf);

impl SmallDisk {
    fn mount(path: PathBuf) -> Self {
        fs::create_dir(&path).unwrap();
        let options = ["-t", "tmpfs", "-o", "size=2m,nr_inodes=64", "small"];
        assert!(Command::new("mount").args(options).arg(&path).status().unwrap().success());
        Self(path)
    }

    fn fill(&self, contents: &[u8]) {
        fs::create_dir(self.0.join("filler")).unwrap();
        (0..).try_for_each(|number| fs::write(self.0.join(format!("filler/{number}")), contents)).unwrap_err();
    }
}

impl Drop for SmallDisk {
    fn drop(&mut self) {
        Command::new("umount").arg("--lazy").arg(&self.0).status().ok();
    }
}

#[test]
#[ignore = "needs root, to mount a small tmpfs"]
fn a_lack_of_room_and_of_inodes_are_told_apart_and_clear_with_no_request() {
    const LARGE: &[u8] = &[0; 1 << 20];
    for (key, filler, cause) in [
        ("receiptsDir", LARGE, "Cannot write to the receipts folder: its disk has no room left"),
        ("receiptsDir", &[], "Cannot write to the receipts folder: its disk has no inodes left"),
        ("logFile", LARGE, "The log did not take the entry: its disk has no room left"),
    ] {
        let door = Door::new(json!({key: "small/own"}));
        let disk = SmallDisk::mount(door.sandbox.path("small"));
        let running = door.open();
        disk.fill(filler);
        assert_eq!(running.reports("its disk"), cause);
        assert_eq!(running.authorize().unwrap_err().to_string(), cause);
        fs::remove_dir_all(disk.0.join("filler")).unwrap();
        running.recovers();
        running.refund();
        door.sandbox.run("door verify . --door door.json").exits(0);
    }
}
