//! Numbers as people write them elsewhere: `0,6`, `1:30`, `70%`, `3s`.

/// Why `written` is not a number, and what to write instead.
pub(in crate::level) fn number_advice(written: &str) -> (&'static str, String) {
    let digits = written.find(|ch: char| !ch.is_ascii_digit() && ch != '.');
    let (lead, rest) = written.split_at(digits.unwrap_or(written.len()));
    advice(lead, &rest.trim().to_lowercase()).unwrap_or_else(|| {
        let mend = "write one number in plain digits, like 90 or 0.5; times are in seconds";
        ("this is not a number", mend.into())
    })
}

fn advice(lead: &str, rest: &str) -> Option<(&'static str, String)> {
    const UNIT: &str = "a number takes no unit";
    let number: f64 = lead.parse().ok()?;
    let digits_after = |mark| rest.strip_prefix(mark).filter(|tail| tail.parse::<u32>().is_ok());
    // Rounded, as 0.07 x 60 has a long tail in binary.
    let shown = |number: f64| (number * 1e6).round() / 1e6;
    let seconds = |seconds| format!("times are in seconds: write {}", shown(seconds));
    Some(match rest {
        "%" => (
            "a number takes no percent sign",
            format!("a share goes from 0 to 1: write {}", shown(number / 100.0)),
        ),
        "m" | "min" | "mins" | "minute" | "minutes" => (UNIT, seconds(number * 60.0)),
        "ms" => (UNIT, seconds(number / 1000.0)),
        "s" | "sec" | "secs" | "second" | "seconds" => (UNIT, seconds(number)),
        _ if let Some(tail) = digits_after(':') => (
            "a time is one number, not minutes and seconds",
            seconds(number * 60.0 + tail.parse::<f64>().ok()?),
        ),
        _ if let Some(tail) = digits_after(',') => match tail.len() == 3 && number != 0.0 {
            true => (
                "a number takes no comma",
                format!("write {lead}{tail}, or {lead}.{tail} with a decimal point"),
            ),
            false => {
                ("a number takes a decimal point, not a comma", format!("write {lead}.{tail}"))
            }
        },
        _ if !rest.is_empty() && rest.chars().all(char::is_alphabetic) => {
            (UNIT, "write the number alone: times are seconds, speeds tiles a second".into())
        }
        _ => return None,
    })
}
