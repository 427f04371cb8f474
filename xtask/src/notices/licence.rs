//! The licences that we can ship under, and their texts for crates that bring none.

use anyhow::{Context, Result};

use super::Crate;
use crate::read_text;

/// The most wanted first, each with a linked crate's copy of its text.
const KNOWN: &[(&str, &str, &str)] = &[
    ("MIT", "serde", "LICENSE-MIT"),
    ("Apache-2.0", "serde", "LICENSE-APACHE"),
    ("ISC", "libloading", "LICENSE"),
    ("BSD-3-Clause", "encoding_rs", "LICENSE-WHATWG"),
    ("Zlib", "zlib-rs", "LICENSE"),
    ("BSL-1.0", "xxhash-rust", "LICENSE"),
    ("CC0-1.0", "notify", "LICENSE-CC0"),
    ("Unicode-3.0", "unicode-ident", "LICENSE-UNICODE"),
    ("OFL-1.1", "epaint_default_fonts", "fonts/OFL.txt"),
    ("Ubuntu-font-1.0", "epaint_default_fonts", "fonts/UFL.txt"),
    // It asks that the crate's source can be had, and the notices say where.
    ("MPL-2.0", "option-ext", "LICENSE.txt"),
];

/// For a crate whose manifest only points to a file. The file must be read again for each version.
pub(super) fn of_unlabelled(name_and_version: &str) -> Option<&'static str> {
    (name_and_version == "u8g2-fonts v0.8.0").then_some("MIT OR Apache-2.0")
}

/// Known licences that together satisfy an SPDX expression.
pub(super) fn choose(expression: &str) -> Option<Vec<&'static str>> {
    let spaced = expression.replace('/', " OR ").replace('(', " ( ").replace(')', " ) ");
    let ranks = satisfy(&Vec::from_iter(spaced.split_whitespace()))?;
    Some(ranks.into_iter().map(|rank| KNOWN[rank].0).collect())
}

fn satisfy(words: &[&str]) -> Option<Vec<usize>> {
    let split = |operator: &str| {
        let mut depth = 0;
        let at = words.iter().position(|&word| {
            depth += i32::from(word == "(") - i32::from(word == ")");
            depth == 0 && word == operator
        })?;
        Some((satisfy(&words[..at]), satisfy(&words[at + 1..])))
    };
    if let Some((left, right)) = split("OR") {
        return left.into_iter().chain(right).min();
    }
    if let Some((left, right)) = split("AND") {
        return Some([left?, right?].concat());
    }
    match words {
        ["(", inner @ .., ")"] => satisfy(inner),
        [id] => KNOWN.iter().position(|known| known.0 == *id).map(|rank| vec![rank]),
        _ => None,
    }
}

/// Without the copyright line of the crate that lends it.
pub(super) fn standard_text(id: &str, crates: &[Crate]) -> Result<String> {
    let &(_, lender, file) = KNOWN.iter().find(|known| known.0 == id).with_context(|| format!("{id} is not known"))?;
    let lender = (crates.iter().find(|linked| linked.name == lender))
        .with_context(|| format!("{lender} is no longer linked: name another crate with the text of {id}"))?;
    let text = read_text(&lender.folder.join(file))?;
    let is_claim = |line: &&str| line.starts_with("Copyright ") || line.starts_with("(C) ");
    Ok(Vec::from_iter(text.lines().skip_while(is_claim)).join("\n"))
}

#[cfg(test)]
mod tests {
    use super::choose;

    #[test]
    fn an_expression_is_met_by_known_licences_or_not_at_all() {
        assert_eq!(choose("Apache-2.0/MIT").unwrap(), ["MIT"]);
        assert_eq!(choose("GPL-2.0-only OR Apache-2.0").unwrap(), ["Apache-2.0"]);
        assert_eq!(choose("(Zlib OR MIT) AND OFL-1.1").unwrap(), ["MIT", "OFL-1.1"]);
        assert_eq!(choose("Apache-2.0 WITH LLVM-exception OR ISC").unwrap(), ["ISC"]);
        for unknown in ["", "GPL-3.0-only", "MIT AND GPL-3.0-only", "(MIT OR ISC) AND Mine", "MIT Mine", "(MIT"] {
            assert_eq!(choose(unknown), None, "{unknown}");
        }
    }
}
