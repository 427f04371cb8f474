//! Changes to the objects of sfx.json, by their paths.

use crate::edit::{Edit, Refusal};
use crate::project::Project;
use crate::source::{SourceFile, Span};
use crate::syntax::json::{Node, Value};
use crate::syntax::json_edit;
use crate::syntax::steps::Steps;

pub(super) struct Revision(Steps);

impl Revision {
    pub(super) fn new(project: &Project) -> Result<Self, Refusal> {
        Steps::of(&project.sound).map(Self)
    }

    /// Edits the object that `path` leads to, which is made first if it is absent or null.
    pub(super) fn change(
        &mut self,
        path: &[&str],
        edit: impl FnOnce(&SourceFile, &Node) -> Vec<Edit>,
    ) -> Result<(), Refusal> {
        let file = self.0.file.clone();
        let root = json_edit::node_at(&file, Span::new(file.start(), file.text().len()))?;
        let Some(object) = path.iter().try_fold(&root, |node, key| node.get(key)) else {
            let (parents, last) = path.split_at(path.len() - 1);
            self.set(parents, last[0], "{}")?;
            return self.change(path, edit);
        };
        if !matches!(object.value, Value::Object(_)) {
            return Err(Refusal::broken(&file));
        }
        self.0.take(&edit(&file, object));
        Ok(())
    }

    /// Gives a member a value. A new one goes last.
    pub(super) fn set(&mut self, path: &[&str], key: &str, value: &str) -> Result<(), Refusal> {
        self.set_at(path, usize::MAX, key, value)
    }

    /// Gives a member a value. A new one goes before the member at `index`.
    pub(super) fn set_at(&mut self, path: &[&str], index: usize, key: &str, value: &str) -> Result<(), Refusal> {
        self.change(path, |file, object| match object.member(key) {
            Some(member) => vec![json_edit::replace(file, member.node.span, value)],
            None => json_edit::insert(file, object, index, &json_edit::member(key, value)),
        })
    }

    pub(super) fn remove(&mut self, path: &[&str], key: &str) -> Result<(), Refusal> {
        self.change(path, |file, object| json_edit::remove_member(file, object, key))
    }

    /// All of the changes as one edit, or none.
    pub(super) fn edits(self) -> Vec<Edit> {
        self.0.edits()
    }
}
