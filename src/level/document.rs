//! A parsed file.

use std::{path::Path, sync::Arc};

use serde::de::DeserializeOwned;

use super::{
    Diagnostic, Report, de::Notes, load, locate::Locator, pack::Pack, syntax, text, tree::Node,
};
use crate::sim::config::{Checker, Problem};

#[derive(Debug)]
pub(crate) struct Document {
    pub file: String,
    pub text: Arc<str>,
    pub(super) root: Node,
    /// The pack that the file is in.
    pub(super) pack: Option<Arc<Pack>>,
}

impl Document {
    pub fn read(path: &Path) -> Result<Self, Report> {
        if let Some((pack, name)) = Pack::around(path)? {
            return pack.document(&name, path);
        }
        let file = path.to_string_lossy();
        let text =
            text::read(path, text::MAX_BYTES).map_err(|cause| Report::whole(&file, cause))?;
        Self::parse(&file, &text)
    }

    pub fn parse(file: &str, text: &str) -> Result<Self, Report> {
        if text.trim().is_empty() {
            return Err(Report::whole(file, "the file is empty"));
        }
        // `ron` refuses a comment that the end of the file cuts short.
        let text: Arc<str> =
            if text.ends_with('\n') { text.into() } else { format!("{text}\n").into() };
        let root = Node::parse(&text, &text).or_else(|_| {
            let forgiven = syntax::forgive(&text);
            Node::parse(&forgiven, &text).map_err(|error| syntax::explain(&forgiven, error))
        });
        match root {
            Ok(root) => Ok(Self { file: file.into(), text, root, pack: None }),
            Err(error) => Err(Report::new(file, text, vec![error])),
        }
    }

    pub fn has(&self, field: &str) -> bool {
        self.root.get(field).is_some()
    }

    /// A field at the top of the file, if it is a text.
    #[cfg(feature = "gui")]
    pub fn text_of(&self, field: &str) -> Option<String> {
        Notes::default().read(self.root.get(field)?)
    }

    /// The whole file as a `T` that passes `check`, or every mistake in it.
    pub fn decode<T: DeserializeOwned>(
        &self,
        check: impl FnOnce(&T, &mut Checker),
    ) -> Result<T, Report> {
        load::check_shell(self)?;
        let (notes, mut checker) = (Notes::default(), Checker::default());
        let value = notes.read(&self.root).inspect(|value| check(value, &mut checker));
        if let Err(error) = checker.finish(()) {
            notes.extend(self.locate(&error.problems));
        }
        let errors = notes.take();
        value.filter(|_| errors.is_empty()).ok_or_else(|| self.report(errors))
    }

    pub(super) fn report(&self, diagnostics: Vec<Diagnostic>) -> Report {
        Report::new(&self.file, self.text.clone(), diagnostics)
    }

    /// A config's problems, each at the place of its field.
    pub(super) fn locate(&self, problems: &[Problem]) -> Vec<Diagnostic> {
        let mut locator = Locator::new(self);
        problems.iter().map(|problem| locator.place(problem)).collect()
    }
}
