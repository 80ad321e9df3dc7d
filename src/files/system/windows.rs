//! The project's only unsafe code: calls that the standard library does not offer.

use std::ffi::c_void;
use std::fs::{File, TryLockError};
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::path::Path;
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{ERROR_LOCK_VIOLATION, GENERIC_WRITE, INVALID_HANDLE_VALUE, LocalFree};
use windows_sys::Win32::Security::Authorization::{
    ConvertSidToStringSidW, ConvertStringSecurityDescriptorToSecurityDescriptorW, GetSecurityInfo, SDDL_REVISION_1,
    SE_FILE_OBJECT,
};
use windows_sys::Win32::Security::{
    DACL_SECURITY_INFORMATION, GetSecurityDescriptorControl, GetTokenInformation, PROTECTED_DACL_SECURITY_INFORMATION,
    SE_DACL_PROTECTED, SetFileSecurityW, TOKEN_QUERY, TOKEN_USER, TokenUser,
};
use windows_sys::Win32::Storage::FileSystem::{
    BY_HANDLE_FILE_INFORMATION, FILE_FLAG_BACKUP_SEMANTICS, FILE_READ_ATTRIBUTES, FILE_SHARE_DELETE, FILE_SHARE_READ,
    FILE_SHARE_WRITE, GetFileInformationByHandle, LOCKFILE_EXCLUSIVE_LOCK, LOCKFILE_FAIL_IMMEDIATELY, LockFileEx,
    READ_CONTROL, ReOpenFile, UnlockFileEx,
};
use windows_sys::Win32::System::IO::OVERLAPPED;
use windows_sys::Win32::System::Threading::{GetCurrentProcess, OpenProcessToken};

/// Memory that the system has allocated for us.
struct Local(*mut c_void);

pub fn lock(file: &File) -> io::Result<()> {
    lock_with(file, LOCKFILE_EXCLUSIVE_LOCK)
}

pub fn try_lock(file: &File) -> Result<(), TryLockError> {
    lock_with(file, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY).map_err(|error| match is_taken(&error) {
        true => TryLockError::WouldBlock,
        false => TryLockError::Error(error),
    })
}

pub fn unlock(file: &File) -> io::Result<()> {
    // SAFETY: the handle is open, and the offset outlives the call, which is synchronous.
    check(unsafe { UnlockFileEx(file.as_raw_handle(), 0, 1, 0, &mut far_byte()) })
}

pub(super) fn is_locked_by_another(file: &File) -> bool {
    // Closing the handle would release it too, but Windows does not say when.
    lock_with(file, LOCKFILE_FAIL_IMMEDIATELY).and_then(|()| unlock(file)).is_err_and(|error| is_taken(&error))
}

/// A handle that is open for appending may not set the length, so this opens a second one.
pub fn truncate(file: &File, length: u64) -> io::Result<()> {
    let sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    // SAFETY: the handle is open.
    match unsafe { ReOpenFile(file.as_raw_handle(), GENERIC_WRITE, sharing, 0) } {
        INVALID_HANDLE_VALUE => Err(io::Error::last_os_error()),
        // SAFETY: the handle is new, and so has no other owner.
        handle => unsafe { File::from_raw_handle(handle) }.set_len(length),
    }
}

/// Whether the file at `path` is still `file`, and not a copy that was put in its place.
pub fn is_at(file: &File, path: &Path) -> bool {
    let identity = |file: &File| {
        let mut found = BY_HANDLE_FILE_INFORMATION::default();
        // SAFETY: the handle is open, and `found` is there to be written.
        check(unsafe { GetFileInformationByHandle(file.as_raw_handle(), &mut found) }).ok()?;
        Some((found.dwVolumeSerialNumber, found.nFileIndexHigh, found.nFileIndexLow))
    };
    open(path, FILE_READ_ATTRIBUTES)
        .is_ok_and(|found| identity(file).is_some_and(|held| Some(held) == identity(&found)))
}

/// Gives a file, or a folder with all that is made in it, to the user and the system alone. It says whether that was
/// needed: an access list that inherits nothing was set on purpose, by us or by an administrator, and stays.
pub fn restrict(path: &Path) -> io::Result<bool> {
    let file = match open(path, READ_CONTROL) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
        opened => opened?,
    };
    if inherits_nothing(&file)? {
        return Ok(false);
    }
    let name = Vec::from_iter(path.canonicalize()?.as_os_str().encode_wide().chain([0]));
    let inheritance = if path.is_dir() { "OICI" } else { "" };
    let text = format!("D:P(A;{inheritance};FA;;;{})(A;{inheritance};FA;;;SY)\0", user()?);
    let text = Vec::from_iter(text.encode_utf16());
    let mut descriptor = Local(null_mut());
    let what = DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION;
    // SAFETY: both texts end in a zero, and the descriptor is read only once it has been filled.
    unsafe {
        check(ConvertStringSecurityDescriptorToSecurityDescriptorW(
            text.as_ptr(),
            SDDL_REVISION_1,
            &mut descriptor.0,
            null_mut(),
        ))?;
        // Unlike its successors, this does not walk through all that a folder already holds.
        check(SetFileSecurityW(name.as_ptr(), what, descriptor.0))?;
    }
    Ok(true)
}

fn inherits_nothing(file: &File) -> io::Result<bool> {
    let mut descriptor = Local(null_mut());
    let (mut control, mut revision) = (0, 0);
    let (handle, what) = (file.as_raw_handle(), DACL_SECURITY_INFORMATION);
    // SAFETY: the handle is open, and the descriptor is read only once it has been filled.
    unsafe {
        status(GetSecurityInfo(
            handle,
            SE_FILE_OBJECT,
            what,
            null_mut(),
            null_mut(),
            null_mut(),
            null_mut(),
            &mut descriptor.0,
        ))?;
        check(GetSecurityDescriptorControl(descriptor.0, &mut control, &mut revision))?;
    }
    Ok(control & SE_DACL_PROTECTED != 0)
}

/// The user's security identifier, as text. A file's owner would not do: that is the administrators, in an elevated shell.
fn user() -> io::Result<String> {
    // Aligned, and with room for the record and the longest identifier, of 68 bytes, behind it.
    let mut buffer = [0_u64; 32];
    let (mut token, mut length, mut text) = (null_mut(), 0, null_mut());
    // SAFETY: each pointer is read only after the call that fills it has succeeded, and the text ends in a zero.
    unsafe {
        check(OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &mut token))?;
        let _token = OwnedHandle::from_raw_handle(token);
        let size = size_of_val(&buffer) as u32;
        check(GetTokenInformation(token, TokenUser, buffer.as_mut_ptr().cast(), size, &mut length))?;
        check(ConvertSidToStringSidW((*buffer.as_ptr().cast::<TOKEN_USER>()).User.Sid, &mut text))?;
        let _text = Local(text.cast());
        Ok(String::from_utf16_lossy(&Vec::from_iter((0..).map(|at| *text.add(at)).take_while(|unit| *unit != 0))))
    }
}

/// A file or a folder, with only these rights.
fn open(path: &Path, rights: u32) -> io::Result<File> {
    File::options().access_mode(rights).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(path)
}

fn lock_with(file: &File, flags: u32) -> io::Result<()> {
    // SAFETY: the handle is open, and the offset outlives the call, which is synchronous.
    check(unsafe { LockFileEx(file.as_raw_handle(), flags, 0, 1, 0, &mut far_byte()) })
}

/// Windows lets nobody else read the bytes that are locked, so the lock is on one far beyond the end of any file.
fn far_byte() -> OVERLAPPED {
    let mut place = OVERLAPPED::default();
    place.Anonymous.Anonymous.OffsetHigh = 1 << 30;
    place
}

fn is_taken(error: &io::Error) -> bool {
    error.raw_os_error() == Some(ERROR_LOCK_VIOLATION as i32)
}

fn check(has_succeeded: i32) -> io::Result<()> {
    if has_succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

fn status(code: u32) -> io::Result<()> {
    if code == 0 { Ok(()) } else { Err(io::Error::from_raw_os_error(code as i32)) }
}

impl Drop for Local {
    fn drop(&mut self) {
        // SAFETY: it is null, or came from a call that asks for this.
        unsafe { LocalFree(self.0) };
    }
}
