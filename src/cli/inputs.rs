//! The file of `--inputs`.

use std::path::Path;

use super::{Failure, tell};
use crate::{game::script::Script, level::text};

const MAX_BYTES: u64 = 64 << 20;

/// With no file, nothing is driven. `humans` is what `--humans` says, if it is given.
pub(super) fn read(path: Option<&Path>, humans: Option<u8>) -> Result<Script, Failure> {
    let Some(path) = path else { return Ok(Script::default()) };
    let script = text::read(path, MAX_BYTES)
        .and_then(|text| Script::parse(&text).map_err(|error| error.to_string()))
        .map_err(|cause| Failure::about(path, cause))?;
    let highest = script.highest_seat();
    if let Some(humans) = humans.filter(|&humans| humans < highest) {
        return Err(Failure::Usage(format!(
            "the inputs drive seat {highest}, but --humans is {humans}"
        )));
    } else if highest == 0 {
        tell(format_args!("warning: {} has no inputs, so it drives no seat", text::shown(path)));
    }
    Ok(script)
}
