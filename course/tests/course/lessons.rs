use crate::{FROZEN, edited, lesson};
use coroscope_course::{Block, check, read};

fn problems(bytes: &[u8]) -> Vec<String> {
    let problems = read("lesson.md", bytes).map_or_else(|problems| problems, |lesson| check(&lesson, &[&lesson.id]));
    problems.iter().map(ToString::to_string).collect()
}

/// The frozen lesson's header and first example, and then this.
fn short(rest: &str) -> String {
    format!("{}{rest}", &FROZEN[..FROZEN.find("```toml prediction").unwrap()])
}

/// The frozen lesson has many exercises, and one is quicker to check.
fn with_only(id: &str, text: &str) -> String {
    let is_kept = |block: &&str| !block.starts_with("toml exercise") || block.contains(&format!("id = \"{id}\""));
    text.split("\n\n```").filter(is_kept).collect::<Vec<_>>().join("\n\n```")
}

#[test]
fn version_1_passes() {
    assert_eq!(problems(FROZEN.as_bytes()), [""; 0]);
    assert_eq!((lesson(FROZEN).exercises().count(), lesson(FROZEN).predictions().count()), (8, 3));
}

#[test]
fn the_manuals_lesson_passes() {
    let manual = include_str!("../../../docs/teaching.md");
    let text = manual.split_once("````markdown\n").unwrap().1.split_once("````").unwrap().0;
    assert_eq!(problems(text.as_bytes()), [""; 0]);
}

#[test]
fn a_fence_of_another_tool_is_shown_as_code() {
    assert_eq!(problems(short("```rust ignore\nfn main() {}\n```\n").as_bytes()), [""; 0]);
    assert!(problems(short("```coro exmaple a\n```\n").as_bytes())[0].contains("unknown block"));
}

#[test]
fn files_are_read_as_people_save_them() {
    let text = short("[Here](show:nothing)");
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in [text.into(), windows.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(problems(&bytes), ["lesson.md:26:1: this lesson has no program `nothing`"]);
    }
}

#[test]
fn a_fault_of_form_is_named_at_its_place() {
    for (old, new, expected) in [
        ("version = 1", "version = 2\nnew = 1", ":2:11: this lesson is of version 2"),
        ("minutes", "minuets", ":7:1: unknown key `minuets`"),
        ("minutes = 10", "minutes = \"ten\"", ":7:11: `minutes` must be a whole number"),
        ("minutes = 10", "minutes = ", ":7:11: this is not TOML"),
        ("id = \"frozen\"", "id = \"a b\"", ":3:6: `a b` is no name"),
        ("title = \"Every kind\"\n", "", ":1:1: this block lacks the key `title`"),
        ("```toml lesson", "Hello\n\n```toml lesson", ":1:1: a lesson begins with"),
        ("example steps", "example steps fast", ":13:1: unknown option `fast`"),
        ("example steps", "example steps level=O3", "unknown level `O3`; expected one of `O0`, `O2`"),
        ("toml prediction", "toml predicton", ":26:1: unknown block `toml predicton`"),
        ("answer = 2", "answer = 4", "`answer` must be from 1 to 3"),
        ("id = \"why\"", "id = \"kept\"", "the id `kept` is taken"),
        ("kind = \"blame\"", "kind = \"blame\"\nmax_size = 3", "unknown key `max_size`"),
        ("[\"one\", \"two\"]", "[\"one\"]", "`drivers` needs 2 to"),
        ("[\"one\", \"two\"]", "[\"one\", \"once\"]", "`once` is in another language"),
        ("stage=coro-split&step=frame", "stage=sroa", "unknown stage `sroa`"),
        ("lesson:frozen", "javascript:alert(1)", "the link `javascript:alert(1)` must begin with"),
        ("lesson:frozen", "lesson:a\"onclick=\"b", "is no name"),
    ] {
        let found = read("lesson.md", edited(FROZEN, old, new).as_bytes()).err().expect(new);
        assert!(found.iter().any(|it| it.to_string().contains(expected)), "{expected}: {found:#?}");
    }
}

#[test]
fn a_false_claim_is_found() {
    for (rest, expected) in [
        ("[a](show:steps?slot=twice)", ":26:1: the frame of `steps` has no slot `twice`"),
        ("[a](show:steps?function=step)", "has no function `step`"),
        ("[a](show:steps?debug=suspend-9)", "never reaches `suspend-9`"),
        ("[a](show:steps?debug=print-3)", "it has 2 such events"),
        ("[a](lesson:other)", "there is no lesson `other`"),
        ("```output steps\n10\n7\n```", "its line 2 is \"6\""),
        ("```coro program idle\n```", "nothing uses the program `idle`"),
        ("```coro example b refused\nfn main() {}\n```", "is meant to be refused, and is not"),
        ("```coro example b refused=wrong-type\nfn main() { x; }\n```", "not with `wrong-type`"),
        ("```coro example b\nfn main() {\n  print(x);\n}\n```", ":28:9: `b` is refused"),
        ("```coro example b\nfn main() { let z = 0; print(1 / z); }\n```", "the verdict `undefined`, not `same`"),
    ] {
        let found = problems(short(rest).as_bytes());
        assert!(found.len() == 1 && found[0].contains(expected), "{expected}: {found:#?}");
    }
}

#[test]
fn an_unsound_exercise_is_found() {
    for (id, old, new, expected) in [
        ("shrink", "max_size = 40", "max_size = 400", "the starter passes"),
        ("shrink", "max_size = 40", "max_size = 8", "the solution fails"),
        ("shrink", "[\"one\", \"two\"]", "[\"one\", \"one\"]", "all its drivers print the same"),
        ("shrink", "[\"powers-few\"]", "[\"powers-small\"]", "is meant to be wrong, and passes"),
        ("shrink", "yield square;", "yield 0;", "should fail only for its frame"),
        (
            "repair",
            "starter = \"unmarked\"",
            "starter = \"skeleton\"",
            "the starter is not refused, and has no false attribute",
        ),
        ("blame", "replay = \"presplit-late\"", "", "blames no pass"),
        ("frame", "\"twice\", \"next\"]", "\"thrice\", \"next\"]", "has no value `thrice`"),
    ] {
        let found = problems(with_only(id, &edited(FROZEN, old, new)).as_bytes());
        assert!(found.iter().any(|it| it.contains(expected)), "{expected}: {found:#?}");
    }
}

#[test]
fn prose_holds_nothing_that_runs_or_loads() {
    let text = short("<script>a</script>\n\nb <img src=x onerror=c> ![d](https://example.org/e.png)\n\n```\"><i>\n```");
    let Some(Block::Prose { html, .. }) = lesson(&text).blocks.pop() else { panic!("it ends in prose") };
    let expected = "<p>&lt;script&gt;a&lt;/script&gt;\n</p>\n<p>b &lt;img src=x onerror=c&gt; <em>d</em></p>\n\
                    <pre><code class=\"language-&quot;&gt;&lt;i&gt;\"></code></pre>\n";
    assert_eq!(html, expected);
    assert!(problems(short(&">".repeat(100_000)).as_bytes())[0].contains("nested more than"));
}
