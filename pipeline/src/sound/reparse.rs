//! Reads music/sfx.json again after an edit: only the effect that changed, if it is just one.

use std::sync::Arc;

use super::{Effect, PATH, Sound, parse};
use crate::diagnostic::{Code, Diagnostic, MOST_PROBLEMS, Report};
use crate::parsed::Parsed;
use crate::source::{SourceFile, Sources, Span};
use crate::syntax::json;

pub(crate) fn read(sources: &Sources, old: Option<&Arc<Parsed<Sound>>>) -> Arc<Parsed<Sound>> {
    let edited = old.zip(sources.get(PATH)).filter(|(old, file)| old.file != **file);
    let quick = edited.and_then(|(old, file)| with_one_effect_read(old, file));
    quick.map_or_else(|| Parsed::read(sources, PATH, old, parse::parse), Arc::new)
}

fn with_one_effect_read(old: &Parsed<Sound>, file: &Arc<SourceFile>) -> Option<Parsed<Sound>> {
    // A duplicate's message gives a line, which may have moved.
    if file.text().len() > json::MOST_VALUES || old.diagnostics.iter().any(|problem| problem.code == Code::Duplicate) {
        return None;
    }
    let (before, after) = Span::of_difference(old.file.text(), file.text());
    let index =
        old.effects.iter().position(|effect| effect.span.start < before.start && before.end < effect.span.end)?;
    let Effect { id, span: old_span, .. } = &old.effects[index];
    let moved = |offset: usize| if offset < old_span.end { offset } else { offset - before.end + after.end };
    let moved = |span: Span| Span::new(moved(span.start), moved(span.end));
    let node = json::parse_edited(file, moved(*old_span))?;

    let elsewhere = old.diagnostics.iter().filter(|problem| !old_span.range().contains(&problem.span.start));
    let carried =
        |problem: &Diagnostic| Diagnostic { file: file.clone(), span: moved(problem.span), ..problem.clone() };
    let mut diagnostics: Vec<_> = elsewhere.map(carried).collect();
    let mut model = Sound { effects: old.effects.clone(), names: old.names.clone(), cues: old.cues.clone() };
    for_each_span(&mut model, |span| *span = moved(*span));
    model.effects[index] = parse::effect(id, &node, &mut Report::new(file, &mut diagnostics));
    let is_all_listed = old.diagnostics.len().max(diagnostics.len()) <= MOST_PROBLEMS;
    is_all_listed.then(|| Parsed { file: file.clone(), is_readable: true, model, diagnostics })
}

fn for_each_span(sound: &mut Sound, change: impl Fn(&mut Span)) {
    for effect in &mut sound.effects {
        change(&mut effect.id.span);
        change(&mut effect.span);
        for voice in effect.voices.values_mut() {
            change(&mut voice.span);
            voice.lanes.values_mut().flatten().for_each(|value| change(&mut value.span));
        }
    }
    for cue in &mut sound.cues {
        change(&mut cue.event.span);
        cue.sound.iter_mut().for_each(|name| change(&mut name.span));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::Config;

    use super::*;
    use crate::testing::{project, seeded};

    const TEXT: &str = r#"{"cues": {"hit": "b"}, "effects": {
        "a": {"noise": {"volume": [9, 15]}},
        "B": {"priority": 3, "pulse1": {"pitch": ["B4", 84], "volume": [12, 0]}},
        "c": {"jiter": 1, "triangle": {"pitch": 0}}
    }, "note": "ね"}"#;

    fn described(sound: &Parsed<Sound>) -> String {
        let mut problems: Vec<_> = sound.diagnostics.iter().map(|it| (it.span, &it.message)).collect();
        problems.sort();
        format!("{:?}", (&sound.effects, &sound.cues, sound.is_readable, problems))
    }

    #[test]
    fn a_longer_value_moves_what_follows() {
        let cues_last = r#"{"effects": {"a": {"jitter": 1}, "b": {"jitter": 256}}, "cues": {"hit": "b"}}"#;
        let new = project(&[(PATH, &cues_last.replace('1', "\n 100"))]).sound;
        let quick = with_one_effect_read(&project(&[(PATH, cues_last)]).sound, &new.file).unwrap();
        assert_eq!(described(&quick), described(&new));
    }

    proptest! {
        #![proptest_config(Config { cases: 500, ..seeded() })]

        #[test]
        fn any_edit_reads_as_the_whole_file_does(
            start in 0..TEXT.len() - 12,
            length in 0..4usize,
            typed in select(&["", "1", "1,", " ", "\n", "//", "/*", "}", "\"", "\"c\": {},", "}, \"a\": {"][..]),
        ) {
            let (old, mut text) = (project(&[(PATH, TEXT)]), TEXT.to_owned());
            text.replace_range(start..start + length, typed);
            let new = project(&[(PATH, &text)]);
            prop_assert_eq!(described(&old.reparse(new.sources()).sound), described(&new.sound));
        }
    }
}
