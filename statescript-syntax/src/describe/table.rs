//! Packs records of text into the two literals that the runtime's `info::record` reads.

use super::docs::{self, Fragment};
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::Attribute;

const FIELD_END: char = '\x1f';
const RECORD_END: char = '\x1e';
/// Begins a field of docs that says how far from the end of the text they are.
const COMPUTED: char = '\x1d';

/// The line and the file of a span.
pub type Locate<'a> = &'a dyn Fn(Span) -> (usize, String);

#[derive(Default)]
pub struct Table {
    pub text: String,
    pub rows: Vec<u8>,
    /// The arguments of `concat!` for each doc comment that rustc has to work out.
    computed_docs: Vec<TokenStream>,
    /// The file of the first record, which the others leave out if it is theirs too.
    file: String,
}

impl Table {
    /// Adds a record. `type_slot` is one more than the index of its type, or 0.
    pub(super) fn push(
        &mut self,
        (line, mut file): (usize, String),
        docs: &[Attribute],
        type_slot: usize,
        fields: &[&str],
    ) {
        for word in [self.text.len(), type_slot] {
            let word = u32::try_from(word).expect("rustc reads no source above 4 GiB");
            self.rows.extend(word.to_le_bytes());
        }
        if self.text.is_empty() {
            self.file.clone_from(&file);
        } else if file == self.file {
            file.clear();
        }
        self.push_field(&line.to_string());
        self.push_field(&file);
        self.push_docs(docs);
        for field in fields {
            self.push_field(field);
        }
        // Empty fields at the end are left out, so a form that is not used takes no room.
        let used = self.text.trim_end_matches(FIELD_END).len();
        self.text.truncate(used);
        self.text.push(RECORD_END);
    }

    fn push_docs(&mut self, attributes: &[Attribute]) {
        let fragments = docs::fragments(attributes);
        if !(fragments.iter()).any(|fragment| matches!(fragment, Fragment::Computed(_))) {
            return self.push_field(&docs::text(attributes));
        }
        let lines = fragments.iter().map(|fragment| match fragment {
            Fragment::Text(text, _) => {
                let text = without_marks(text);
                quote!(#text, "\n",)
            }
            Fragment::Computed(call) => quote!(#call, "\n",),
            Fragment::Setting(_) => TokenStream::new(),
        });
        self.text += &format!("{COMPUTED}{}{FIELD_END}", self.computed_docs.len());
        self.computed_docs.push(lines.collect());
    }

    fn push_field(&mut self, field: &str) {
        if !field.is_empty() {
            self.text += &without_marks(field);
        }
        self.text.push(FIELD_END);
    }

    /// A constant expression for the text, with the docs that rustc works out after it.
    pub fn text_expression(&self) -> TokenStream {
        let (text, docs) = (&self.text, self.computed_docs.iter().rev());
        if self.computed_docs.is_empty() {
            quote!(#text)
        } else {
            let end = RECORD_END;
            quote!(::core::concat!(#text, #(#end, #docs)*))
        }
    }

    /// The text for a tool, which cannot work out any docs and leaves them empty.
    pub fn into_text(self) -> String {
        self.text + &RECORD_END.to_string().repeat(self.computed_docs.len())
    }
}

fn without_marks(text: &str) -> String {
    // rustc reads CRLF as LF, even inside a string, and a tool's lexer does not.
    (text.replace("\r\n", "\n")).replace([FIELD_END, RECORD_END, COMPUTED], "␟")
}
