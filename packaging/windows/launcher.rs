//! `blastgrid.exe` in the Windows package: it starts the game with no console.
//!
//! A Windows program either always has a console, or is never waited for by one. So the game itself
//! is the console program `blastgrid.com`, which a terminal finds first, and a click starts this.

#![windows_subsystem = "windows"]

#[cfg(not(windows))]
compile_error!("the launcher is for Windows alone");

use std::{
    env, fs,
    io::{self, Write},
    os::windows::{io::AsRawHandle, process::CommandExt},
    path::Path,
    process::{self, Command, Stdio},
    ptr,
};

use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

const CREATE_NO_WINDOW: u32 = 0x0800_0000;

/// The game's last lines say why it stopped. After a crash, the very last says all that a player needs.
const LINES_SHOWN: usize = 12;
const CRASHED: i32 = 101;

fn main() {
    let status = run().unwrap_or_else(|error| {
        complain(&format!(
            "blastgrid.com could not be started ({error}). Unpack the whole zip first."
        ));
        1
    });
    process::exit(status);
}

fn run() -> io::Result<i32> {
    let mut game = Command::new(env::current_exe()?.with_file_name("blastgrid.com"));
    let arguments = Vec::from_iter(env::args_os().skip(1));
    // A file that is dropped on the icon comes as a whole path.
    if matches!(&arguments[..], [file] if Path::new(file).is_absolute()) {
        game.arg("open");
    }
    game.args(arguments).creation_flags(CREATE_NO_WINDOW);
    if is_listened_to() {
        // Given by name, as they would otherwise be those of the hidden console.
        game.stdout(io::stdout()).stderr(io::stderr());
        return Ok(game.status()?.code().unwrap_or(1));
    }
    // A file, as a pipe would stay open for as long as anything that the game has started.
    let errors = tempfile::NamedTempFile::new()?;
    let status = game.stdout(Stdio::null()).stderr(errors.reopen()?).status()?;
    let bytes = fs::read(&errors)?;
    let text = String::from_utf8_lossy(&bytes);
    let lines = Vec::from_iter(text.lines());
    if !status.success() {
        let shown = if status.code() == Some(CRASHED) { 1 } else { LINES_SHOWN };
        let last = lines[lines.len().saturating_sub(shown)..].join("\n");
        complain(&if last.is_empty() { format!("The game stopped: {status}") } else { last });
    }
    Ok(status.code().unwrap_or(1))
}

/// Whether a script or a shell such as Git Bash has started it, and reads what it prints.
fn is_listened_to() -> bool {
    !io::stdout().as_raw_handle().is_null() && !io::stderr().as_raw_handle().is_null()
}

fn complain(text: &str) {
    if is_listened_to() {
        let _ = writeln!(io::stderr(), "{text}");
        return;
    }
    let [text, title] = [text, "Blastgrid"].map(|it| Vec::from_iter(it.encode_utf16().chain([0])));
    // SAFETY: both strings end in a zero, and outlive the call.
    unsafe { MessageBoxW(ptr::null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
}
