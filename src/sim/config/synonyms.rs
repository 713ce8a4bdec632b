//! Words that authors try, and that are spelt nothing like ours.

/// Each of our names, and other words for it.
const SYNONYMS: [(&str, &[&str]); 12] = [
    ("rebound", &["bounce", "reflect", "reverse"]),
    ("mount", &["egg", "dasher", "hopper", "shover"]),
    ("void", &["water", "sea", "river", "gap"]),
    ("belt", &["conveyor", "conveyer", "conveyor-belt"]),
    ("hole", &["pit"]),
    ("warp", &["teleport", "teleporter", "portal"]),
    ("trampoline", &["spring"]),
    ("mortar", &["cannon"]),
    ("hit_points", &["hp", "health", "hits"]),
    ("opening", &["intro", "prologue"]),
    ("story", &["hint", "text"]),
    ("summon", &["spawn", "call"]),
];

/// The one of `known` that is our name for `word`, if any is.
pub(super) fn our_name(word: &str, known: &[&str]) -> Option<&'static str> {
    let means = |others: &[&str]| others.iter().any(|other| other.eq_ignore_ascii_case(word));
    let found = SYNONYMS.iter().find(|(name, others)| means(others) && known.contains(name));
    found.map(|&(name, _)| name)
}
