//! What every field of text needs: input methods, line ends, and finishing what was typed.

use cartwright_pipeline::Span;
use egui::{Event, ImeEvent};

/// Whether an input method has an unfinished word after this frame's events.
pub fn is_composing(ctx: &egui::Context, was_composing: bool) -> bool {
    let news = |event: &Event| match event {
        Event::Ime(ImeEvent::Preedit { text, .. }) => Some(!text.is_empty()),
        Event::Ime(ImeEvent::Commit(_)) => Some(false),
        _ => None,
    };
    ctx.input(|input| input.events.iter().rev().find_map(news)).unwrap_or(was_composing)
}

/// Takes the focus from a field that keeps its text to itself until then, so that it hands it over in this frame.
pub fn finish(ctx: &egui::Context) {
    if let Some(id) = ctx.memory(|memory| memory.focused())
        && ctx.data(|data| data.get_temp::<String>(id)).is_some()
    {
        ctx.memory_mut(|memory| memory.surrender_focus(id));
    }
}

/// A part of a file, which a field shows with `\n` for every line end and with no byte order mark.
#[derive(Clone, Copy)]
pub struct Excerpt<'a> {
    start: usize,
    written: &'a str,
}

impl<'a> Excerpt<'a> {
    pub fn new(file_text: &'a str, span: Span) -> Self {
        let written = file_text.get(span.range()).unwrap_or_default();
        let written = if span.start == 0 { written.trim_start_matches('\u{FEFF}') } else { written };
        Self { start: span.end - written.len(), written }
    }

    pub fn shown(self) -> String {
        self.written.replace("\r\n", "\n")
    }

    pub fn file_offset(self, shown_offset: usize) -> usize {
        let returns = self.written.match_indices("\r\n").enumerate();
        self.start + shown_offset + returns.take_while(|(earlier, (at, _))| at - earlier < shown_offset).count()
    }

    /// The least replacement in the file that makes this read as `typed`.
    pub fn change(self, typed: &str) -> (Span, String) {
        let (removed, added) = Span::of_difference(&self.shown(), typed);
        let line_end = if self.written.contains("\r\n") { "\r\n" } else { "\n" };
        let span = Span { start: self.file_offset(removed.start), end: self.file_offset(removed.end) };
        (span, typed[added.range()].replace('\n', line_end))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typing_leaves_the_other_line_ends_and_the_mark_alone() {
        let file = "\u{FEFF}a\r\nb\nc\r\nd";
        let after = |typed| {
            let (span, text) = Excerpt::new(file, Span { start: 0, end: file.len() }).change(typed);
            [&file[3..span.start], &text, &file[span.end..]].concat()
        };
        assert_eq!(after("a\nb\ncx\nd"), "a\r\nb\ncx\r\nd");
        assert_eq!(after("a\nb\ncd"), "a\r\nb\ncd");
        assert_eq!(after("a\nb\nc\nd\n"), "a\r\nb\nc\r\nd\r\n");
    }
}
