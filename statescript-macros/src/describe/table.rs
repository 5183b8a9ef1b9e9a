//! Packs records of text into the two literals that the runtime's `info::record` reads.

use super::text;
use proc_macro2::{Literal, Span, TokenStream};
use quote::quote;
use syn::Attribute;

const FIELD_END: char = '\x1f';

#[derive(Default)]
pub struct Table {
    text: String,
    rows: Vec<u8>,
    /// The file of the first record, which the others leave out if it is theirs too.
    file: String,
}

impl Table {
    /// Adds a record. `type_slot` is one more than the index of its type, or 0.
    pub fn push(&mut self, span: Span, docs: &[Attribute], type_slot: usize, fields: &[&str]) {
        for word in [self.text.len(), type_slot] {
            let word = u32::try_from(word).expect("rustc reads no source above 4 GiB");
            self.rows.extend(word.to_le_bytes());
        }
        let (line, mut file) =
            text::in_source(span).map_or_else(Default::default, |span| (span.line(), span.file()));
        if self.text.is_empty() {
            self.file.clone_from(&file);
        } else if file == self.file {
            file.clear();
        }
        for field in [&line.to_string(), &file, &text::docs(docs)] {
            self.push_field(field);
        }
        for field in fields {
            self.push_field(field);
        }
    }

    fn push_field(&mut self, field: &str) {
        if field.contains(FIELD_END) {
            self.text.push_str(&field.replace(FIELD_END, "␟"));
        } else {
            self.text.push_str(field);
        }
        self.text.push(FIELD_END);
    }

    /// The text and the rows, as two arguments.
    pub fn literals(&self) -> TokenStream {
        let text = Literal::string(&self.text);
        let rows = Literal::byte_string(&self.rows);
        quote!(#text, #rows)
    }
}
