//! Compares incoming rows with the project's, and finds what a build would say of the result.

use std::collections::HashMap;

use super::{Cell, Change, Entry, Plan, Value, keys, note_on};
use crate::build::Builder;
use crate::diagnostic::{Code, Diagnostic, closest, quoted};
use crate::edit::{self, Refusal};
use crate::project::Project;
use crate::text::revision::{Revision, storable};
use crate::text::status::{self, Status};
use crate::text::{Row, id_of, tidy, usage};

/// How many unknown keys are compared with all of the project's, for a hint.
const HINTED: usize = 50;

pub(super) fn merge(
    project: &Project,
    entries: &[Entry],
    adds_keys: bool,
    notes: Vec<String>,
) -> Result<Plan, Refusal> {
    let plan = Plan { notes, ..Plan::default() };
    let mut merger = Merger { project, revision: Revision::new(project), plan, remarks: Remarks::default() };
    for (entry, key) in entries.iter().zip(keys::assign(project, entries)?) {
        match key.and_then(|key| merger.admit(key, adds_keys)) {
            Ok(key) => merger.take(entry, &key)?,
            Err(reason) => merger.plan.skipped.push(entry.line.skip(reason)),
        }
    }
    let Merger { revision, mut plan, remarks, .. } = merger;
    plan.edits = revision.finish()?;
    let remarks = [
        ("Names turned into keys", remarks.renamed),
        ("Kept, though empty in the file (write {EMPTY} to show nothing)", remarks.kept),
        ("The project's source differs from the file's, and is kept", remarks.stale),
        ("Marked as done", remarks.confirmed),
        ("Marked as outdated", remarks.doubted),
    ];
    plan.notes.extend(remarks.iter().filter_map(|(what, names)| note_on(what, names)));
    flag_problems(project, &mut plan);
    Ok(plan)
}

struct Merger<'a> {
    project: &'a Project,
    revision: Revision<'a>,
    plan: Plan,
    remarks: Remarks,
}

/// The keys that each note is about.
#[derive(Default)]
struct Remarks {
    renamed: Vec<String>,
    kept: Vec<String>,
    stale: Vec<String>,
    confirmed: Vec<String>,
    doubted: Vec<String>,
}

impl Merger<'_> {
    fn admit(&self, key: String, adds_keys: bool) -> Result<String, String> {
        let keys = &self.project.text_keys;
        match (keys.id(&key), id_of(keys, &key)) {
            (Some(_), _) => Ok(key),
            (None, Some(_)) => Err(format!("{} is a list: name one of its variants, such as `{key}.1`", quoted(&key))),
            _ if adds_keys => Ok(key),
            _ => {
                let meant = (self.plan.skipped.len() < HINTED).then(|| closest(&key, keys.iter())).flatten();
                let hint = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
                Err(format!("the project has no key {}, and keys are not being added{hint}", quoted(&key)))
            }
        }
    }

    fn take(&mut self, entry: &Entry, key: &str) -> Result<(), Refusal> {
        let row = self.project.text_row(key);
        if row.is_none() {
            self.revision.add(key, None);
        }
        if key != entry.name && !(entry.is_named_by_text && row.is_some()) {
            self.remarks.renamed.push(format!("{} as `{key}`", quoted(&entry.name)));
        }
        let first_change = self.plan.changes.len();
        for cell in entry.cells.iter().filter(|cell| !cell.is_context || row.is_none()) {
            let old = row.map_or("", |row| row.cell(&cell.column).value);
            let is_name = row.map_or_else(|| usage::is_name(key), Row::is_glossary);
            match new_text(cell, old, is_name) {
                Ok(None) => {}
                Ok(Some(new)) if new.is_empty() => self.remarks.kept.push(format!("`{key}` in `{}`", cell.column)),
                Ok(Some(new)) => {
                    self.revision.set(key, &cell.column, &new)?;
                    let (key, column, old) = (key.to_owned(), cell.column.clone(), old.to_owned());
                    self.plan.changes.push(Change { key, column, old, new, is_new_key: row.is_none(), problem: None });
                }
                Err(fault) => {
                    self.plan.skipped.push(entry.line.skip(format!("only its `{}` cell, which {fault}", cell.column)));
                }
            }
        }
        if row.is_none() && self.plan.changes.len() == first_change {
            let (key, column) = (key.to_owned(), self.project.settings.languages[0].clone());
            let [old, new] = Default::default();
            self.plan.changes.push(Change { key, column, old, new, is_new_key: true, problem: None });
        }
        self.set_status(entry, key, first_change);
        Ok(())
    }

    /// A changed translation is done, unless the file doubts it or has another source than the project.
    fn set_status(&mut self, entry: &Entry, key: &str, first_change: usize) {
        let (project, changes) = (self.project, &self.plan.changes[first_change..]);
        let (row, source) = (project.text_row(key), project.settings.languages[0].as_str());
        let given = entry.cells.iter().find(|cell| cell.is_context && cell.column == source).map(|it| it.value.text());
        let stale = given.filter(|given| row.is_some_and(|row| !is_same(row.cell(source).value.trim(), given.trim())));
        if let Some(given) = stale {
            self.remarks.stale.push(format!("`{key}`"));
            changes.iter().for_each(|change| self.revision.stamp(key, &change.column, given));
            return;
        }
        let (Some(is_fuzzy), Some(cell)) = (entry.is_fuzzy, entry.cells.last()) else { return };
        if cell.column == source || cell.value.text().trim().is_empty() {
            return;
        }
        let unchanged = row.filter(|_| changes.is_empty());
        match (is_fuzzy, unchanged.map_or(Status::Done, |row| status::of(project, row, &cell.column)), unchanged) {
            (true, Status::Done, _) => {
                self.revision.stamp(key, &cell.column, "");
                self.remarks.doubted.push(format!("`{key}`"));
            }
            (false, Status::Outdated, Some(row)) if given.is_some() => {
                self.revision.stamp(key, &cell.column, row.cell(source).value);
                self.remarks.confirmed.push(format!("`{key}`"));
            }
            _ => {}
        }
    }
}

/// `None` if the project's cell says the same.
fn new_text(cell: &Cell, old: &str, is_name: bool) -> Result<Option<String>, String> {
    let text = match &cell.value {
        Value::Text(text) => storable(text)?,
        Value::Lost(what) => return Err(format!("holds {what}")),
    };
    let is_article = cell.column.ends_with(".article");
    let is_word = is_article || cell.column == "box";
    let [old, text] = [old, &text].map(|it| if is_word || it.trim().is_empty() { it.trim() } else { it });
    if is_same(old, text) {
        Ok(None)
    } else if tidy::is_spreadsheet_error(text) {
        Err(format!("holds the spreadsheet's error {}: type the text again, after an apostrophe", quoted(text)))
    } else if is_article && !is_name {
        Err("applies only to names".to_owned())
    } else {
        Ok(Some(tidy::with_marks_joined(text)))
    }
}

fn is_same(one: &str, other: &str) -> bool {
    one == other || tidy::with_marks_joined(one) == tidy::with_marks_joined(other)
}

/// A change gets its cell's problem, or else one that the import brings to the rest of its row.
fn flag_problems(project: &Project, plan: &mut Plan) {
    if plan.changes.is_empty() {
        return;
    }
    let mut sources = project.sources().clone();
    edit::apply(&mut sources, &plan.edits);
    let after = project.reparse(&sources);
    let mut problems = Builder::default().build(&after).diagnostics;
    problems.retain(|problem| problem.code != Code::UnusedText);
    problems.sort_by_key(Diagnostic::severity);
    let mut by_key: HashMap<&str, Vec<(&str, &Diagnostic)>> = HashMap::new();
    for problem in &problems {
        if let Some(row) = after.text_row_in(problem.file.path(), problem.span.start) {
            let column = row.column_at(problem.span.start).unwrap_or_default();
            by_key.entry(row.key().as_str()).or_default().push((column, problem));
        } else if problem.code == Code::BankFull {
            plan.notes.push(format!("After the import, {}: {}.", problem.message, problem.hint));
        }
    }
    for changes in plan.changes.chunk_by_mut(|one, other| one.key == other.key) {
        for (column, problem) in by_key.remove(changes[0].key.as_str()).unwrap_or_default() {
            let own = changes.iter().position(|change| change.column.eq_ignore_ascii_case(column));
            let is_source = changes[0].column == project.settings.languages[0];
            let is_brought = changes[0].is_new_key || (is_source && problem.code == Code::PlaceholderMismatch);
            if let Some(index) = own.or(is_brought.then_some(0)) {
                changes[index].problem.get_or_insert_with(|| problem.message.clone());
            }
        }
    }
}
