//! What this machine can run out of, so that a healthy server is not blamed for it.

use std::io;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shortage {
    Files,
    Ports,
}

impl Shortage {
    /// A [`Failure`](super::Failure) keeps only the system's words.
    pub fn named_in(error: &str) -> Option<Self> {
        #[cfg(not(windows))]
        const CODES: [(i32, Shortage); 4] = [
            (libc::EMFILE, Shortage::Files),
            (libc::ENFILE, Shortage::Files),
            (libc::EADDRNOTAVAIL, Shortage::Ports),
            (libc::ENOBUFS, Shortage::Ports),
        ];
        // WSAEMFILE, WSAEADDRINUSE and WSAENOBUFS.
        #[cfg(windows)]
        const CODES: [(i32, Shortage); 3] =
            [(10024, Shortage::Files), (10048, Shortage::Ports), (10055, Shortage::Ports)];
        let is_named = |code| error.contains(&io::Error::from_raw_os_error(code).to_string());
        CODES.into_iter().find_map(|(code, shortage)| is_named(code).then_some(shortage))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::http::Failure;

    #[test]
    fn running_out_of_files_or_ports_is_told_apart_from_a_refusal() {
        let named =
            |code| Shortage::named_in(&Failure::Connect(io::Error::from_raw_os_error(code).to_string()).to_string());
        assert_eq!(
            [libc::EMFILE, libc::EADDRNOTAVAIL, libc::ECONNREFUSED].map(named),
            [Some(Shortage::Files), Some(Shortage::Ports), None]
        );
    }
}
