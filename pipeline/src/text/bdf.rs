//! Reads a font in Adobe's Glyph Bitmap Distribution Format, encoded in Unicode.

use std::collections::HashMap;

use super::font::{Font, Glyph, HEIGHTS};
use crate::diagnostic::{Code, Report, quoted};
use crate::source::{MOST_SOURCE_BYTES, Span, Spanned};

/// Width, height, and the offset of the bottom left corner from the origin.
type Bounds = [i32; 4];

pub(super) fn parse(report: &mut Report) -> Option<Font> {
    report.admit(MOST_SOURCE_BYTES)?;
    let file = report.file;
    read(file.lines()).map_err(|Fault { span, message, hint }| report.add(Code::Syntax, span, message, hint)).ok()
}

struct Fault {
    span: Span,
    message: String,
    hint: &'static str,
}

const EXPORT_AGAIN: &str = "export the font again as BDF";

fn read<'a>(mut lines: impl Iterator<Item = Spanned<&'a str>>) -> Result<Font, Fault> {
    let mut glyphs = HashMap::new();
    let mut notice = None;
    let (mut cell, mut bounds): (Option<Bounds>, Option<Bounds>) = (None, None);
    let (mut character, mut advance) = (None, None);
    let mut narrow = Vec::new();
    while let Some(line) = lines.next() {
        let (keyword, rest) = line.value.trim().split_once(' ').unwrap_or((line.value.trim(), ""));
        let text = rest.trim().trim_matches('"');
        match keyword {
            "FONTBOUNDINGBOX" => cell = Some(cell_bounds(&line, rest)?),
            "COPYRIGHT" => notice = Some(text.to_owned()),
            "CHARSET_REGISTRY" if text.to_ascii_uppercase().starts_with("JIS") => {
                let message = format!("this font is encoded in {}, but must be in Unicode (ISO10646)", quoted(text));
                return Err(Fault { span: line.span, message, hint: "use the font's Unicode edition" });
            }
            "ENCODING" => character = text.parse().ok().and_then(char::from_u32),
            "DWIDTH" => advance = text.split_whitespace().next().and_then(|word| word.parse::<u8>().ok()),
            "BBX" => bounds = Some(numbers(&line, rest)?),
            "BITMAP" => {
                let message = "this glyph has no FONTBOUNDINGBOX or BBX before it".to_owned();
                let placed = cell.zip(bounds.take()).ok_or(Fault { span: line.span, message, hint: EXPORT_AGAIN })?;
                let glyph = bitmap(&mut lines, placed.0, placed.1)?;
                if let Some(width @ 1..=4) = advance.take() {
                    narrow.extend(character.map(|character| (character, width)));
                }
                glyphs.extend(character.take().map(|character| (character, glyph)));
            }
            _ => {}
        }
    }
    if glyphs.is_empty() {
        return Err(Fault {
            span: Span::default(),
            message: "this file holds no BDF glyphs".to_owned(),
            hint: EXPORT_AGAIN,
        });
    }
    for (character, width) in narrow {
        widen(&mut glyphs, character, width);
    }
    let height = HEIGHTS.into_iter().find(|&height| cell.is_some_and(|cell| cell[1] <= height as i32));
    Ok(Font::Bdf { glyphs, height: height.unwrap_or(HEIGHTS[0]), notice })
}

/// Japanese fonts make Latin half a cell wide. Here it has a whole cell, so it takes its full-width form, or is centred.
fn widen(glyphs: &mut HashMap<char, Glyph>, character: char, width: u8) {
    let full_width = char::from_u32(u32::from(character) + 0xFEE0).filter(|_| character.is_ascii_graphic());
    let wide = full_width.and_then(|wide| glyphs.get(&wide)).copied();
    if let Some(glyph) = glyphs.get_mut(&character) {
        *glyph = wide.unwrap_or(glyph.map(|row| row >> ((8 - width) / 2)));
    }
}

fn numbers(line: &Spanned<&str>, text: &str) -> Result<Bounds, Fault> {
    let numbers: Option<Vec<i32>> =
        text.split_whitespace().map(|word| word.parse::<i8>().ok().map(i32::from)).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| Fault {
        span: line.span,
        message: format!("found {}, but expected four numbers from -128 to 127", quoted(text)),
        hint: EXPORT_AGAIN,
    })
}

fn cell_bounds(line: &Spanned<&str>, text: &str) -> Result<Bounds, Fault> {
    let bounds @ [width, height, ..] = numbers(line, text)?;
    if width > 8 || height > 16 {
        let message = format!("this font is {width}x{height}, but a glyph may be 8x16 at most");
        return Err(Fault { span: line.span, message, hint: "choose a smaller font" });
    }
    Ok(bounds)
}

fn bitmap<'a>(
    lines: &mut impl Iterator<Item = Spanned<&'a str>>,
    cell: Bounds,
    bounds: Bounds,
) -> Result<Glyph, Fault> {
    let mut glyph = Glyph::default();
    let top = (cell[1] + cell[3]) - (bounds[1] + bounds[3]);
    let left = (bounds[2] - cell[2]).clamp(0, 7);
    for (y, line) in (top..).zip(lines.take_while(|line| line.value.trim() != "ENDCHAR")) {
        let bits =
            line.value.trim().get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()).ok_or_else(|| Fault {
                span: line.span,
                message: format!("found {}, but expected a row of pixels in hex", quoted(line.value)),
                hint: EXPORT_AGAIN,
            })?;
        if let Some(row) = usize::try_from(y).ok().and_then(|y| glyph.get_mut(y)).filter(|_| y < cell[1]) {
            *row = bits >> left;
        }
    }
    Ok(glyph)
}
