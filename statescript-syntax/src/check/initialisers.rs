//! A param's or var's first value is worked out before `self` exists, from those that come before it.

use crate::diagnostic::{Diagnostics, Result, error, suggest};
use crate::ir::{Code, Item, Var};
use crate::names::{find_ident, plain};
use crate::resolve::Gaps;
use crate::syntax::Cursor;
use proc_macro2::{Delimiter, Ident, TokenTree};

pub fn check(item: &Item, gaps: &Gaps, errors: &mut Diagnostics) {
    let (mut ordered, vars): (Vec<&Var>, Vec<&Var>) =
        item.vars.iter().partition(|var| var.is_param);
    ordered.extend(vars);
    let names: Vec<_> = ordered.iter().map(|var| plain(&var.name)).collect();
    for (place, var) in ordered.iter().enumerate() {
        // A function inside it has a `self` of its own.
        if !gaps.vars && find_ident(var.init.clone(), &|word| word == "fn").is_none() {
            errors.keep(
                Initialiser {
                    var,
                    names: &names,
                    place,
                }
                .check(var.init.clone()),
            );
        }
    }
}

struct Initialiser<'a> {
    var: &'a Var,
    /// All params and vars, in the order in which they are worked out.
    names: &'a [String],
    place: usize,
}

impl Initialiser<'_> {
    fn check(&self, code: Code) -> Result<()> {
        let mut input = Cursor::over(code);
        while let Some(token) = input.advance() {
            match token {
                TokenTree::Group(group) => self.check(group.stream())?,
                TokenTree::Ident(this) if this == "self" && !input.is_punct(0, "::") => {
                    self.check_use(&this, &input)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// `after` stands just after `this`.
    fn check_use(&self, this: &Ident, after: &Cursor) -> Result<()> {
        const INSTEAD: &str = "`self` does not exist yet, and only its params and earlier vars can be read: pass those to a function, as in `work_out(self.level)`";
        let owner = &self.var.name;
        let Some(field) = after.ident(1).filter(|_| after.is_punct(0, ".")) else {
            return Err(error(
                this.span(),
                format_args!("the first value of `{owner}` cannot use `self` as a whole"),
                INSTEAD,
            ));
        };
        let name = plain(field);
        let is_called = after.group(2, Delimiter::Parenthesis).is_some() || after.is_punct(2, "::");
        let (problem, help) = match self.names.iter().position(|known| *known == name) {
            Some(place) if place < self.place => return Ok(()),
            _ if is_called => (format!("the first value of `{owner}` cannot call the method `{name}`"), INSTEAD.to_owned()),
            Some(_) => (
                format!("the first value of `{owner}` reads `{name}`, which has none yet"),
                "params are worked out first and then vars, each in written order: read only those that come earlier".to_owned(),
            ),
            None => (format!("unknown param or var `{name}`"), suggest(&name, self.names, "the params and vars are")),
        };
        Err(error(field.span(), problem, help))
    }
}
