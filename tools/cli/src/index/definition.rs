//! The declarations that say something about a state: its ports, or what it bans.

use super::model::DefinitionKind;
use super::tokens::{self, Attributes};
use proc_macro2::{Delimiter, TokenStream};
use statescript_syntax::syntax::Cursor;

/// Reads the declaration at `keyword`.
pub fn definition(
    input: &mut Cursor,
    keyword: &str,
    attributes: &Attributes,
) -> Option<DefinitionKind> {
    input.skip(2);
    match keyword {
        "type" => (input.eat_punct("=")).then(|| DefinitionKind::Alias(tokens::until(input, ";"))),
        "const" if input.is_colon(0) => {
            let mut constant = Cursor::over(tokens::until(input, ";"));
            tokens::until(&mut constant, "=");
            tag(constant.rest()).map(DefinitionKind::Tag)
        }
        _ if attributes.derives.is_empty() => None,
        _ => {
            while !input.is_empty() && !input.is_block(0) && !input.is_punct(0, ";") {
                input.skip(1);
            }
            input.skip(1);
            let tokens = input.stream_since(attributes.start);
            Some(DefinitionKind::Derived(attributes.derives.clone(), tokens))
        }
    }
}

/// The text in `Tag::new("..")`.
pub fn tag(expression: TokenStream) -> Option<String> {
    let mut input = Cursor::over(expression);
    let function = tokens::path(&mut input);
    let arguments = input.eat_group(Delimiter::Parenthesis)?;
    let is_tag = function.ends_with(&["Tag".to_owned(), "new".to_owned()]) && input.is_empty();
    tokens::string(arguments.stream()).filter(|_| is_tag)
}
