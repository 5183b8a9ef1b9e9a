//! Looks at how a value would begin to be written, and writes nothing.

use core::fmt::{self, Display};
use serde::ser::{self, Impossible, Serialize, Serializer};

/// The serializer gives it as its error, which is the only way to stop at a value's first step.
#[derive(Debug)]
pub(super) enum Form {
    /// A `None` or a unit, inside this many `Some`s.
    Empty {
        somes: u8,
    },
    /// The variant of an enum, by the name that serde has for it.
    Variant(&'static str),
    Other,
}

impl Form {
    pub fn of(value: &(impl Serialize + ?Sized), is_human_readable: bool) -> Self {
        match value.serialize(Probe { is_human_readable }) {
            Ok(form) | Err(form) => form,
        }
    }
}

impl Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the value was only looked at")
    }
}

impl ser::StdError for Form {}

impl ser::Error for Form {
    /// The value fails again when it is written.
    fn custom<T: Display>(_: T) -> Self {
        Self::Other
    }
}

struct Probe {
    is_human_readable: bool,
}

type Answer<T = Form> = Result<T, Form>;
type Parts = Impossible<Form, Form>;
type Name = &'static str;

macro_rules! answer {
    ($form:expr => $output:ty: $($method:ident($($ty:ty),*))*) => {$(
        fn $method(self, $(_: $ty),*) -> Answer<$output> {
            Err($form)
        }
    )*};
}

impl Serializer for Probe {
    type Ok = Form;
    type Error = Form;
    type SerializeSeq = Parts;
    type SerializeTuple = Parts;
    type SerializeTupleStruct = Parts;
    type SerializeTupleVariant = Parts;
    type SerializeMap = Parts;
    type SerializeStruct = Parts;
    type SerializeStructVariant = Parts;

    answer! {
        Form::Empty { somes: 0 } => Form:
        serialize_none() serialize_unit() serialize_unit_struct(Name)
    }

    answer! {
        Form::Other => Form:
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
        serialize_f32(f32) serialize_f64(f64) serialize_bool(bool) serialize_char(char)
        serialize_str(&str) serialize_bytes(&[u8])
    }

    answer! {
        Form::Other => Parts:
        serialize_seq(Option<usize>) serialize_map(Option<usize>) serialize_tuple(usize)
        serialize_tuple_struct(Name, usize) serialize_struct(Name, usize)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Answer {
        Ok(match Form::of(value, self.is_human_readable) {
            Form::Empty { somes } if somes < u8::MAX => Form::Empty { somes: somes + 1 },
            _ => Form::Other,
        })
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Answer {
        Ok(match Form::of(value, self.is_human_readable) {
            empty @ Form::Empty { .. } => empty,
            _ => Form::Other,
        })
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Answer {
        Ok(Form::Variant(variant))
    }

    fn serialize_newtype_variant<T: ?Sized>(self, _: Name, _: u32, variant: Name, _: &T) -> Answer {
        Ok(Form::Variant(variant))
    }

    fn serialize_tuple_variant(self, _: Name, _: u32, variant: Name, _: usize) -> Answer<Parts> {
        Err(Form::Variant(variant))
    }

    fn serialize_struct_variant(self, _: Name, _: u32, variant: Name, _: usize) -> Answer<Parts> {
        Err(Form::Variant(variant))
    }

    fn collect_str<T: Display + ?Sized>(self, _: &T) -> Answer {
        Ok(Form::Other)
    }

    fn is_human_readable(&self) -> bool {
        self.is_human_readable
    }
}
