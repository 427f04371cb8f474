//! Writes symbols into the rows of a floor's grid.

use crate::contract::{FLOOR_HEIGHT, FLOOR_WIDTH};
use crate::edit::{Edit, Edits, Refusal};
use crate::maps::{CellMap, Floor, symbol};
use crate::source::Span;

pub(super) fn set_symbols(floor: &Floor, symbols: &CellMap<char>) -> Edits {
    let (file, grid) = (&floor.source.file, &floor.source.grid);
    if !floor.source.is_readable {
        return Err(Refusal::broken(file));
    }
    let new_rows: Vec<&[char]> = symbols.values().chunks(FLOOR_WIDTH).collect();
    let mut edits = Vec::new();
    for ((&span, old), new) in grid.rows.iter().zip(grid.symbols.values().chunks(FLOOR_WIDTH)).zip(&new_rows) {
        if old != *new {
            let old_text = &file.text()[span.range()];
            let new_text = row_text(new, old_text);
            let (before, after) = Span::of_difference(old_text, &new_text);
            edits.push(Edit::replace(
                file,
                Span::new(span.start + before.start, span.start + before.end),
                &new_text[after.range()],
            ));
        }
    }
    let height = (0..FLOOR_HEIGHT)
        .rfind(|&y| new_rows[y].iter().any(|&symbol| symbol != symbol::ROCK))
        .map_or(0, |last| last + 1);
    let added = new_rows.iter().take(height).skip(grid.rows.len()).map(|row| row_text(row, ""));
    let (offset, text): (usize, String) = match grid.rows.last() {
        Some(last) => (last.end, added.map(|row| format!("{}{row}", file.line_end())).collect()),
        None => (file.start(), added.map(|row| row + file.line_end()).collect()),
    };
    edits.extend((!text.is_empty()).then(|| Edit::insert(file, offset, text)));
    Ok(edits)
}

/// A row keeps its padding if it had any, and whatever stood past the floor's edge.
fn row_text(symbols: &[char], old: &str) -> String {
    let text: String = symbols.iter().copied().chain(old.chars().skip(FLOOR_WIDTH)).collect();
    let width = if old.ends_with(symbol::ROCK) { old.chars().count() } else { 0 };
    let text = text.trim_end_matches(symbol::ROCK);
    text.chars().chain(std::iter::repeat_n(symbol::ROCK, width.saturating_sub(text.chars().count()))).collect()
}
