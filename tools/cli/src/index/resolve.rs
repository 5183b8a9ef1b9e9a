//! What a path means, following `use` as rustc does.

use super::model::{Binding, Extern, Index, Meaning, Namespace, Path, ScopeId, Visible};

const MACROS: [&str; 4] = ["graph", "State", "ExitEvents", "Ports"];

/// What `use statescript::*` brings in that can be a state or its exits, or lead to one.
const TYPES: [&str; 6] = ["Timer", "Tick", "Repeat", "Done", "Never", "prelude"];

impl Index {
    /// Every meaning of a path. It has several if each is under its own `#[cfg]`.
    pub fn resolve(&self, scope: ScopeId, path: &[String], namespace: Namespace) -> Vec<Meaning> {
        let mut search = Search {
            index: self,
            following: Vec::new(),
        };
        search.path(scope, path, namespace)
    }

    /// Whether the path names this macro of statescript.
    pub fn is_our_macro(&self, scope: ScopeId, path: &Path, name: &str) -> bool {
        let meanings = self.resolve(scope, path, Namespace::Macro);
        meanings.contains(&Meaning::Statescript(name.to_owned()))
    }

    /// Whether no segment of a path is private to a module that `scope` is not in.
    pub fn is_visible(&self, scope: ScopeId, path: &[String]) -> bool {
        (1..path.len()).all(|length| {
            let owners = self.resolve(scope, &path[..length], Namespace::Type);
            let [Meaning::Module(owner)] = *owners else {
                return false;
            };
            let bindings = self.scopes[owner].bindings.get(&path[length]);
            bindings.is_some_and(|all| all.iter().any(|it| it.is_public))
                || self.outwards(scope).any(|around| around == owner)
        })
    }

    /// One glob can bring in the module that another names, so this repeats until nothing is new.
    pub(super) fn resolve_globs(&mut self) {
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for scope in 0..self.scopes.len() {
                for Visible { is_public, value } in self.scopes[scope].globs.clone() {
                    for value in self.resolve(scope, &value, Namespace::Type) {
                        let target = Visible { is_public, value };
                        if !self.scopes[scope].glob_targets.contains(&target) {
                            self.scopes[scope].glob_targets.push(target);
                            has_grown = true;
                        }
                    }
                }
            }
        }
    }

    fn module_of(&self, scope: ScopeId) -> ScopeId {
        let is_module = |&scope: &ScopeId| self.scopes[scope].name.is_some();
        self.outwards(scope).find(is_module).unwrap_or(scope)
    }
}

struct Search<'a> {
    index: &'a Index,
    /// The imports that are being followed, which may form a circle.
    following: Vec<&'a Path>,
}

impl Search<'_> {
    fn path(&mut self, scope: ScopeId, path: &[String], namespace: Namespace) -> Vec<Meaning> {
        let Some((last, before)) = path.split_last() else {
            return Vec::new();
        };
        let mut found = match before {
            [] => self.lexical(scope, last, namespace),
            [root] if root.is_empty() => self.external(scope, last),
            _ => (self.path(scope, before, Namespace::Type).iter())
                .flat_map(|owner| self.member(owner, last, namespace))
                .collect(),
        };
        found.dedup();
        found
    }

    fn lexical(&mut self, scope: ScopeId, name: &str, namespace: Namespace) -> Vec<Meaning> {
        let index = self.index;
        let module = index.module_of(scope);
        match name {
            "crate" => {
                return vec![Meaning::Module(
                    index.crates[index.scopes[scope].krate].root,
                )];
            }
            "self" | "super" => return self.member(&Meaning::Module(module), name, namespace),
            _ => {}
        }
        let mut found = Vec::new();
        for around in index.outwards(scope) {
            found.extend(self.in_scope(around, name, namespace));
            if around == module || found.iter().any(|meaning| *meaning != Meaning::Unread) {
                break;
            }
        }
        // A glob of an unread crate may have any name, but is the least likely to have this one.
        if found.iter().any(|meaning| *meaning != Meaning::Unread) {
            found.retain(|meaning| *meaning != Meaning::Unread || self.is_bound(scope, name));
            return found;
        }
        match self.external(scope, name) {
            crates if crates.is_empty() || namespace != Namespace::Type => found,
            crates => crates,
        }
    }

    /// Whether a name is declared or imported by itself, rather than through a glob.
    fn is_bound(&self, scope: ScopeId, name: &str) -> bool {
        let module = self.index.module_of(scope);
        let blocks = self
            .index
            .outwards(scope)
            .take_while(|&block| block != module);
        (blocks.chain([module])).any(|scope| self.index.scopes[scope].bindings.contains_key(name))
    }

    fn external(&self, scope: ScopeId, name: &str) -> Vec<Meaning> {
        let crates = &self.index.crates;
        let meaning = match crates[self.index.scopes[scope].krate].externs.get(name) {
            Some(Extern::Statescript) => Meaning::Statescript(String::new()),
            Some(Extern::Read(krate)) => Meaning::Module(crates[*krate].root),
            Some(Extern::Unread) => Meaning::Unread,
            None if ["std", "core", "alloc"].contains(&name) => Meaning::Other,
            None => return Vec::new(),
        };
        vec![meaning]
    }

    fn member(&mut self, owner: &Meaning, name: &str, namespace: Namespace) -> Vec<Meaning> {
        match (owner, name) {
            (_, "self") => vec![owner.clone()],
            (Meaning::Module(module), "super") => {
                let parent = self.index.scopes[*module].parent;
                Vec::from_iter(parent.map(|parent| Meaning::Module(self.index.module_of(parent))))
            }
            (Meaning::Module(module), _) => self.in_scope(*module, name, namespace),
            (Meaning::Statescript(_), _) => {
                let exists = match namespace {
                    Namespace::Macro => MACROS.contains(&name),
                    _ => name != "graph",
                };
                Vec::from_iter(exists.then(|| Meaning::Statescript(name.to_owned())))
            }
            (Meaning::Unread, _) => vec![Meaning::Unread],
            (Meaning::Definition(_) | Meaning::Other, _) => vec![Meaning::Other],
        }
    }

    /// Looks at a scope's own names, and then through its globs.
    fn in_scope(&mut self, scope: ScopeId, name: &str, namespace: Namespace) -> Vec<Meaning> {
        let index = self.index;
        let (mut found, mut may_be_unread) = (Vec::new(), false);
        let (mut reached, mut next) = (vec![scope], 0);
        while let Some(&source) = reached.get(next) {
            next += 1;
            let sees_private = index.outwards(scope).any(|around| around == source);
            let bound = self.bound(source, name, namespace, sees_private);
            if !bound.is_empty() {
                found.extend(bound);
                continue;
            }
            let globs = index.scopes[source].glob_targets.iter();
            for glob in globs.filter(|glob| glob.is_public || sees_private) {
                match &glob.value {
                    Meaning::Module(module) if !reached.contains(module) => reached.push(*module),
                    Meaning::Statescript(module) if exports(module, name, namespace) => {
                        found.push(Meaning::Statescript(name.to_owned()));
                    }
                    Meaning::Unread => may_be_unread = true,
                    _ => {}
                }
            }
        }
        if found.is_empty() && may_be_unread {
            found.push(Meaning::Unread);
        }
        found
    }

    fn bound(
        &mut self,
        scope: ScopeId,
        name: &str,
        namespace: Namespace,
        sees_private: bool,
    ) -> Vec<Meaning> {
        let bindings = self.index.scopes[scope]
            .bindings
            .get(name)
            .into_iter()
            .flatten();
        let mut found = Vec::new();
        for binding in bindings.filter(|binding| binding.is_public || sees_private) {
            match &binding.value {
                Binding::Declared(own, meaning) if *own == namespace => found.push(meaning.clone()),
                Binding::Import(path)
                    if !self.following.iter().any(|it| std::ptr::eq(*it, path)) =>
                {
                    self.following.push(path);
                    found.extend(self.path(scope, path, namespace));
                    self.following.pop();
                }
                _ => {}
            }
        }
        found
    }
}

/// Whether a glob of one of statescript's modules brings in a name.
fn exports(module: &str, name: &str, namespace: Namespace) -> bool {
    match namespace {
        Namespace::Macro => matches!(module, "" | "prelude") && MACROS.contains(&name),
        Namespace::Type => module.is_empty() && TYPES.contains(&name),
        Namespace::Value => false,
    }
}
