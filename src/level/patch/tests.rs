use super::*;

const COMMENTED: &str = r#"(
    time: 45, // short
    // The map.
    map: [
        "1..", // top
        "..2" // bottom
    ],
)
"#;

fn patch(text: &str) -> Patch {
    Patch::new("test.ron", text).unwrap()
}

#[track_caller]
fn assert_reads(changed: Result<Patch, Report>, expected: &str) {
    assert_eq!(changed.unwrap().text().trim_end(), expected.trim_end());
}

#[test]
fn a_new_field_takes_the_style_of_its_neighbours_and_goes_before_the_map() {
    let bombs = FieldPath::top("rules").field("start").field("bombs");
    let added = "// short\n    rules: (start: (bombs: 2)),";
    assert_reads(patch(COMMENTED).with(&bombs, "2"), &COMMENTED.replace("// short", added));
    let wins = FieldPath::top("wins");
    assert_reads(patch("(map: [])").with(&wins, "1"), "(wins: 1, map: [])");
    assert_reads(patch("(time: Some(9))").with(&wins, "1"), "(time: Some(9), wins: 1)");
    assert_reads(patch(r#"{"time": 9}"#).with(&wins, "1"), r#"{"time": 9, "wins": 1}"#);
    assert_reads(patch("()").with(&wins, "1"), "(\n    wins: 1,\n)");
}

#[test]
fn a_word_gives_way_to_the_fields_or_the_list_that_is_put_in_its_place() {
    let at = FieldPath::top("sudden_death").field("at");
    assert_reads(patch("(sudden_death: none)").with(&at, "9"), "(sudden_death: (at: 9))");
    let first = FieldPath::top("hearts").index(0);
    assert_reads(patch("(hearts: 2)").with(&first, "1"), "(hearts: [1])");
    let kick = FieldPath::top("items").key("kick");
    assert_reads(patch("(items: ())").with(&kick, "1"), r#"(items: {"kick": 1})"#);
}

#[test]
fn a_legends_characters_differ_by_their_case_and_fields_do_not() {
    let text = r#"(LEGEND: {"K": (bomb: 1)})"#;
    assert_reads(
        patch(text).with(&FieldPath::top("legend").key("k"), "()"),
        r#"(LEGEND: {"K": (bomb: 1), "k": ()})"#,
    );
}

#[test]
fn a_comment_stays_on_its_row() {
    let (map, commented) = (FieldPath::top("map"), patch(COMMENTED));
    let with_rows = |rows| COMMENTED.replace("\"1..\", // top\n        \"..2\" // bottom", rows);
    assert_reads(
        commented.inserting(&map, 0, r#""...""#),
        &with_rows("\"...\",\n        \"1..\", // top\n        \"..2\" // bottom"),
    );
    assert_reads(
        commented.inserting(&map, 2, r#""...""#),
        &with_rows("\"1..\", // top\n        \"..2\", // bottom\n        \"...\","),
    );
    assert_reads(commented.without(&map.index(0)), &with_rows("\"..2\" // bottom"));
    assert_reads(
        commented.swapping(&map, 0),
        &with_rows("\"..2\", // bottom\n        \"1..\" // top"),
    );
}

#[test]
fn what_is_added_and_removed_again_leaves_the_text_as_it_was() {
    let texts = [COMMENTED, "(map: [])", "(time: 9)", "(time: 9, /* a\nb */ wins: 2)", "()"];
    for text in texts {
        let legend = FieldPath::top("legend");
        let added = patch(text).with(&legend.key("\""), "(bomb: 1)").unwrap();
        assert_eq!(added.source(&legend.key("\"")), Some("(bomb: 1)"));
        assert_reads(added.without(&legend), text);
    }
}

#[test]
fn changes_are_joined_by_field_and_by_tile() {
    let base = patch(r#"(time: 9, rules: (speed: 3), map: ["1..", "..2"])"#);
    let mine = patch(r#"(rules: (speed: 4), map: ["1#.", "..2"])"#);
    let joined = |theirs| {
        let (text, overlap) = mine.joined(&base, &patch(theirs)).unwrap();
        (text.text().trim_end().to_owned(), overlap)
    };
    assert_eq!(
        joined(r#"(time: 9, rules: (speed: 3, touch: 1), map: ["1..", /* ! */ "..2"])"#),
        (r#"(rules: (speed: 4, touch: 1), map: ["1#.", /* ! */ "..2"])"#.into(), Overlap::Apart)
    );
    assert_eq!(
        joined(r#"(time: 9, rules: (speed: 3), map: ["1..", "%.2"])"#),
        (r#"(rules: (speed: 4), map: ["1#.", "%.2"])"#.into(), Overlap::Close)
    );
    assert_eq!(
        joined(r#"(time: 9, wins: 1, rules: (speed: 5), map: ["1%.", "%.2"])"#),
        (r#"(wins: 1, rules: (speed: 4), map: ["1#.", "..2"])"#.into(), Overlap::Clash)
    );
}
