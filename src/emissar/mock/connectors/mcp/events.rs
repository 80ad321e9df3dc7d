//! The data of server-sent events, and the place to resume them from.
//!
//! The parser that comes with rmcp fails a stream on a line that clients are meant to skip, such as an unknown
//! field. By then the tool has run, so the task would fail over work that was done.

use std::mem::{replace, take};
use std::time::Duration;

use bytes::Bytes;

#[derive(Default)]
pub(super) struct Events {
    line: Vec<u8>,
    data: Vec<u8>,
    follows_return: bool,
    id: Bytes,
    /// The id as of the last whole event.
    last_id: Bytes,
    retry: Option<Duration>,
}

const USUAL_RETRY: Duration = Duration::from_secs(1);
/// So that `retry: 0` does not spin.
const LEAST_RETRY: Duration = Duration::from_millis(50);

impl Events {
    /// The data of each event that this chunk completes.
    pub fn feed(&mut self, chunk: &[u8]) -> Vec<Vec<u8>> {
        let mut complete = Vec::new();
        for &byte in chunk {
            match (replace(&mut self.follows_return, byte == b'\r'), byte) {
                (true, b'\n') => {}
                (_, b'\r' | b'\n') if self.line.is_empty() => {
                    self.last_id = self.id.clone();
                    complete.push(take(&mut self.data));
                }
                (_, b'\r' | b'\n') => self.end_line(),
                _ => self.line.push(byte),
            }
        }
        complete.retain(|data| !data.is_empty());
        complete
    }

    /// After the stream has ended: the event to go on from, and how long to wait first. A half event is forgotten.
    pub fn resume(&mut self) -> Option<(Bytes, Duration)> {
        let (id, retry) = (take(&mut self.last_id), self.retry);
        *self = Self { id: id.clone(), last_id: id.clone(), retry, ..Self::default() };
        (!id.is_empty()).then(|| (id, retry.unwrap_or(USUAL_RETRY).max(LEAST_RETRY)))
    }

    fn end_line(&mut self) {
        let line = take(&mut self.line);
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
        let millis = |text: &[u8]| str::from_utf8(text).ok()?.trim().parse::<u32>().ok();
        if let Some(text) = line.strip_prefix(b"data:") {
            self.data.extend(text.iter().chain(b"\n"));
        } else if let Some(id) = line.strip_prefix(b"id:") {
            self.id = Bytes::copy_from_slice(id.trim_ascii());
        } else if let Some(millis) = line.strip_prefix(b"retry:").and_then(millis) {
            self.retry = Some(Duration::from_millis(millis.into()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_data_counts_however_the_stream_is_cut() {
        let stream =
            "\u{feff}data:1\r\nkeepalive: 1\rdata\nid: a\nid: b\nretry: x\ndata:2\r\n\r\n: note\n\ndata:3\r\rdata:4\n";
        for size in 1..=stream.len() {
            let mut events = Events::default();
            let found: Vec<_> = stream.as_bytes().chunks(size).flat_map(|chunk| events.feed(chunk)).collect();
            assert_eq!(found, [&b"1\n2\n"[..], b"3\n"]);
        }
    }
}
