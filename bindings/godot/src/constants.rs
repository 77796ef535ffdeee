//! Named enums for scripts. The `godot` crate's macros register only loose constants.

/// Adds help that the macros cannot see, as elements of Godot's class reference.
macro_rules! add_help {
    ($class:ty, $section:ident: $xml:expr) => {
        godot::sys::shard_add!(godot::private::__GODOT_DOCS_REGISTRY;
            godot::private::DocsShard::new::<$class>(godot::private::DocsItem::InherentImpl(
                godot::private::InherentImplDocs { $section: $xml, ..Default::default() }
            ))
        );
    };
}
pub(crate) use add_help;

/// Declares an enum whose constants count from 0, with their help. `register` gives it to a class.
macro_rules! script_enum {
    ($name:ident $(ending in $count:literal)? { $($variant:ident: $constant:literal, $help:literal;)+ }) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) enum $name {
            $($variant),+
        }

        impl TryFrom<i64> for $name {
            type Error = $crate::error::Error;

            fn try_from(number: i64) -> $crate::error::Result<Self> {
                match [$(Self::$variant),+].into_iter().find(|&known| known as i64 == number) {
                    Some(known) => Ok(known),
                    None => $crate::error::refuse!("{number} is not a {}", stringify!($name)),
                }
            }
        }

        impl $name {
            /// The editor takes only the words from here, and the values from the class.
            pub(crate) const HELP: &str = concat!(
                $("<constant name=\"", $constant, "\" value=\"\">", $help, "</constant>",)+
                $("<constant name=\"", $count, "\" value=\"\">The size of the enum.</constant>")?
            );

            pub(crate) fn register<Class: godot::obj::GodotClass>() {
                use godot::register::private::constant::{ConstantKind, ExportConstant, IntegerConstant};
                let constants = [$($constant,)+ $($count)?].into_iter().enumerate();
                let enumerators = constants.map(|(at, name)| IntegerConstant::new(name, at)).collect();
                let kind = ConstantKind::Enum { name: stringify!($name).into(), enumerators };
                ExportConstant::new(Class::class_id(), kind).register();
            }
        }
    };
}
pub(crate) use script_enum;
