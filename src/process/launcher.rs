//! From what a user typed to a program and its arguments. No shell is involved.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    process::Command,
};

use super::shebang::{self, Flaw, Opening};

/// A language whose scripts run without their run bit.
struct Language {
    name: &'static str,
    ending: &'static str,
    /// Also the name of its Debian package.
    interpreter: &'static str,
    /// What it is called on Windows, the best first.
    on_windows: &'static [&'static str],
}

const RUBY: Language =
    Language { name: "Ruby", ending: "rb", interpreter: "ruby", on_windows: &["ruby"] };
// Windows has a `python` and a `python3` that only open its store, so Python's launcher is first.
const PYTHON: Language = Language {
    name: "Python",
    ending: "py",
    interpreter: "python3",
    on_windows: &["py", "python"],
};

/// Why there is nothing to start.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LaunchError {
    #[error("there is no file or command `{0}`")]
    Missing(String),
    #[error("`{0}` is a folder, not a program")]
    Folder(String),
    #[cfg_attr(
        unix,
        error("`{0}` is not executable: `chmod +x` it, or quote a command that runs it")
    )]
    #[cfg_attr(windows, error("`{0}` is not a program: quote a command that runs it"))]
    NotExecutable(String),
    #[error("`{0}` cannot be run: {1}")]
    Flawed(String, Flaw),
    #[error("a quote is left open in `{0}`")]
    OpenQuote(String),
    #[error(
        "{language} is not installed (`{interpreter}` is not on the PATH): install the package \
         `{interpreter}`, as with `sudo apt install {interpreter}`"
    )]
    NoInterpreter { language: &'static str, interpreter: &'static str },
    #[error("{0} is not installed, or not on the PATH: install it, and open a new terminal")]
    NoInterpreterOnWindows(&'static str),
}

/// A program that was found, ready to be started any number of times.
#[derive(Clone, Debug)]
pub(crate) struct Launcher {
    program: PathBuf,
    arguments: Vec<OsString>,
    /// Where it runs, if not where we do.
    pub folder: Option<PathBuf>,
}

impl Launcher {
    /// `text` is a file's path, or else a command, split into words as a shell would split it.
    pub fn find(text: &Path) -> Result<Self, LaunchError> {
        if text.exists() {
            return Self::file(text);
        }
        let text = text.to_string_lossy();
        // On Windows a backslash is part of a path, and escapes nothing.
        let plain = if cfg!(windows) { text.replace('\\', "/") } else { text.to_string() };
        let words = shlex::split(&plain).ok_or_else(|| LaunchError::OpenQuote(text.to_string()))?;
        let (first, rest) = words.split_first().ok_or(LaunchError::Missing(text.to_string()))?;
        let launcher = match which::which(first) {
            Ok(program) if !first.contains('/') => Self::executable(program, first)?,
            _ if Path::new(first).exists() => Self::file(Path::new(first))?,
            // Windows has found it by adding `.exe`.
            Ok(program) => Self::new(program),
            _ => return Err(LaunchError::Missing(first.clone())),
        };
        Ok(rest.iter().fold(launcher, Self::with))
    }

    /// The Ruby interpreter.
    pub fn ruby() -> Result<Self, LaunchError> {
        Self::interpreter(&RUBY)
    }

    /// Each language whose scripts are known by their ending, and what would run them.
    pub fn interpreters() -> [(&'static str, Option<PathBuf>); 2] {
        [RUBY, PYTHON].map(|it| (it.name, Self::interpreter(&it).ok().map(|found| found.program)))
    }

    pub fn with(mut self, argument: impl Into<OsString>) -> Self {
        self.arguments.push(argument.into());
        self
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    fn new(program: PathBuf) -> Self {
        Self { program, arguments: Vec::new(), folder: None }
    }

    fn executable(program: PathBuf, name: &str) -> Result<Self, LaunchError> {
        shebang::inspect(&program).map_err(|flaw| LaunchError::Flawed(name.into(), flaw))?;
        Ok(Self::new(program))
    }

    fn interpreter(language: &Language) -> Result<Self, LaunchError> {
        let &Language { name, interpreter, on_windows, .. } = language;
        if cfg!(windows) {
            let found = on_windows.iter().find_map(|command| which::which(command).ok());
            return found.map(Self::new).ok_or(LaunchError::NoInterpreterOnWindows(name));
        }
        which::which(interpreter)
            .map(Self::new)
            .map_err(|_| LaunchError::NoInterpreter { language: name, interpreter })
    }

    fn file(given: &Path) -> Result<Self, LaunchError> {
        let name = given.to_string_lossy().into_owned();
        if given.is_dir() {
            return Err(LaunchError::Folder(name));
        }
        // A bare name would be looked for on the PATH, and `-x.rb` taken for an option.
        let path = if given.starts_with(".") { given.into() } else { Path::new(".").join(given) };
        let ending = path.extension().unwrap_or_default();
        // Windows takes any file with an ending for executable, but starts only these.
        let is_program =
            ["exe", "com", "bat", "cmd"].iter().any(|it| ending.eq_ignore_ascii_case(it));
        let executable =
            path.is_file() && (cfg!(unix) || is_program) && which::which(&path).is_ok();
        let runs_itself =
            executable && shebang::inspect(&path) == Ok(Opening::Script { has_crlf: false });
        match [RUBY, PYTHON].iter().find(|language| ending.eq_ignore_ascii_case(language.ending)) {
            Some(language) if !runs_itself => Ok(Self::interpreter(language)?.with(path)),
            _ if executable => Self::executable(path, &name),
            _ => Err(LaunchError::NotExecutable(name)),
        }
    }
}
