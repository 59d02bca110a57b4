//! Damages a program as a person might, by lines and words, so that the result often gets past the verifier.

use fastrand::Rng;

/// Words that are wrong in interesting ways in any of our languages.
const AWKWARD: [&str; 12] =
    ["0", "-1", "2147483648", "null", "poison", "true", "void", "token", "i1", "i128", "f64", "index"];

/// Drops, repeats or moves a line, cuts the text off, or swaps a word for another.
pub fn mutated(text: &str, random: &mut Rng) -> String {
    let mut lines: Vec<String> = text.split('\n').map(str::to_owned).collect();
    let (here, far) = (random.usize(..lines.len()), random.usize(..lines.len()));
    let near = (here + random.usize(..8)).min(lines.len() - 1);
    match random.u8(..12) {
        0 | 1 => drop(lines.remove(here)),
        2 => lines.insert(near, lines[here].clone()),
        3 => lines.insert(far, lines[here].clone()),
        4 | 5 => lines.swap(here, near),
        6 => return text.chars().take(random.usize(..=text.len())).collect(),
        _ => {
            let Some(old) = random.choice(words(&lines[here]).collect::<Vec<_>>()) else { return text.to_owned() };
            let others = words(&lines[far]).chain(words(&lines[near]));
            let alike = others.filter(|new| new.chars().next() == old.chars().next());
            let awkward = AWKWARD[random.usize(..AWKWARD.len())];
            let new = random.choice(alike.collect::<Vec<_>>()).filter(|_| random.u8(..4) > 0).unwrap_or(awkward);
            lines[here] = lines[here].replacen(old, new, 1);
        }
    }
    lines.join("\n")
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', ',', '(', ')', ';', ':', '<', '>']).filter(|word| !word.is_empty())
}
