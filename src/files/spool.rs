//! Output that is too large for memory and must wait: to be sorted, or to follow its own totals.

use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use tempfile::SpooledTempFile;

use super::{MB, unwritable};
use crate::error::{Error, Result};

/// Records, each with a key. Past a few MB they go to a private file with no name; then each takes 16 bytes of memory.
pub struct Spool {
    file: BufWriter<SpooledTempFile>,
    length: u64,
    /// Each record's key and offset.
    places: Vec<(i64, u64)>,
}

impl Spool {
    pub fn push(&mut self, key: i64, record: &[u8]) -> Result<()> {
        let size = (record.len() as u64).to_le_bytes();
        self.file.write_all(&size).and_then(|()| self.file.write_all(record)).map_err(failed)?;
        self.places.push((key, self.length));
        self.length += (size.len() + record.len()) as u64;
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.places.len()
    }

    /// By key, and then as they came.
    pub fn sorted(mut self) -> Result<impl Iterator<Item = Result<Vec<u8>>>> {
        let mut file = self.file.into_inner().map_err(|error| failed(error.into_error()))?;
        file.rewind().map_err(failed)?;
        self.places.sort_unstable();
        let mut reader = BufReader::new(file);
        let mut position = 0;
        let mut read = move |offset: u64| {
            let mut size = [0; 8];
            reader.seek_relative(offset as i64 - position as i64)?;
            reader.read_exact(&mut size)?;
            let mut record = vec![0; u64::from_le_bytes(size) as usize];
            position = offset + (size.len() + record.len()) as u64;
            reader.read_exact(&mut record).map(|()| record)
        };
        Ok(self.places.into_iter().map(move |(_, offset)| read(offset).map_err(failed)))
    }
}

impl Default for Spool {
    fn default() -> Self {
        Self { file: BufWriter::with_capacity(MB / 4, SpooledTempFile::new(4 * MB)), length: 0, places: Vec::new() }
    }
}

fn failed(error: io::Error) -> Error {
    unwritable(&std::env::temp_dir(), &error).hint("point TMPDIR at a folder with room")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_come_back_by_key_also_from_the_disk() {
        let records =
            Vec::from_iter((0..3_000_i64).map(|at| (at * 7_919 % 1_000, at.to_string().repeat(at as usize % 900))));
        let mut spool = Spool::default();
        records.iter().for_each(|(key, text)| spool.push(*key, text.as_bytes()).unwrap());
        assert!(spool.file.get_ref().is_rolled());
        let mut wanted = records;
        wanted.sort_by_key(|(key, _)| *key);
        assert!(spool.sorted().unwrap().map(Result::unwrap).eq(wanted.into_iter().map(|(_, text)| text.into_bytes())));
    }
}
