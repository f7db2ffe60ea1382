//! Appending, syncing and locking, as far as the drive allows. Network shares refuse one or the other.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

/// Windows cannot shorten a file that was opened to append, so there the writer's lock and a seek find its end.
pub fn open_to_append(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).append(cfg!(unix)).create(true).truncate(false).open(path)
}

/// Appends the lines in one write, and takes back what a full disk let through.
///
/// After a crash the last line may be torn, and would swallow the next, so it is ended first.
pub fn append(mut file: &File, lines: &[Vec<u8>]) -> io::Result<()> {
    let (length, mut last) = (file.seek(SeekFrom::End(0))?, *b"\n");
    if length > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    let mut bytes = if last == *b"\n" { Vec::new() } else { vec![b'\n'] };
    for line in lines {
        bytes.extend(line);
        bytes.push(b'\n');
    }
    file.write_all(&bytes).inspect_err(|_| drop(file.set_len(length)))
}

/// Waits until what was written is stored.
pub fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_data();
    // That asks a Mac's drive to empty its own cache too, which an SMB share cannot. It does take a plain sync.
    #[cfg(target_vendor = "apple")]
    let synced = synced.or_else(|error| if is_unsupported(&error) { Ok(rustix::fs::fsync(file)?) } else { Err(error) });
    if_supported(synced)
}

pub fn if_supported(outcome: io::Result<()>) -> io::Result<()> {
    outcome.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        if matches!(Errno::from_io_error(error), Some(Errno::NOTSUP | Errno::NOTTY | Errno::INVAL)) {
            return true;
        }
    }
    error.kind() == ErrorKind::Unsupported
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_sync_that_is_not_supported_is_no_failure_and_a_full_disk_is() {
        let device = File::open("/dev/null").unwrap();
        assert!(device.sync_data().is_err() && sync(&device).is_ok());
        assert!(if_supported(Err(rustix::io::Errno::NOSPC.into())).is_err());
    }
}
