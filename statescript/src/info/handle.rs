//! What nodes, wires, rules and jumps have in common.

/// Gives a handle, which is an item and an index, all that its `record()` has in common with others.
macro_rules! handle {
    ($name:ident) => {
        impl $name {
            /// The graph or machine that declares it.
            #[inline]
            #[must_use]
            pub fn item(self) -> &'static $crate::Info {
                self.item
            }

            /// Its place among its kind in that item, in written order, from 0.
            #[inline]
            #[must_use]
            pub fn index(self) -> usize {
                self.index
            }

            /// Its doc comment.
            #[inline]
            #[must_use]
            pub fn docs(self) -> &'static str {
                self.record().docs()
            }

            /// Where it is written.
            #[inline]
            #[must_use]
            pub fn location(self) -> $crate::info::Location {
                self.item.location_of(self.record())
            }
        }

        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.index == other.index && self.item.is(other.item)
            }
        }

        impl Eq for $name {}

        impl core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, "{}({self})", stringify!($name))
            }
        }
    };
}
pub(super) use handle;
