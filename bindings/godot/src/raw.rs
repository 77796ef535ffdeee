//! Moves plain values into and out of variants by the engine's own functions.

#![expect(unsafe_code, reason = "the engine takes and gives values through C pointers")]

use std::mem::MaybeUninit;
use std::sync::LazyLock;

use godot::builtin::inner::InnerArray;
use godot::prelude::*;
use godot::sys::{self, GodotFfi};

/// The engine's functions for one type of variant. The `godot` crate's conversions are slower than the call itself.
pub(crate) struct Kind {
    number: sys::GDExtensionVariantType,
    type_of: sys::GDExtensionInterfaceVariantGetType,
    unpack: sys::GDExtensionTypeFromVariantConstructorFunc,
    pack: sys::GDExtensionVariantFromTypeConstructorFunc,
}

/// A value as the engine passes it.
///
/// # Safety
///
/// It must be laid out as the type of its `kind` is.
pub(crate) unsafe trait Raw: Copy {
    fn kind() -> &'static Kind;

    /// The value in a live `variant`, if it has this type.
    #[inline]
    unsafe fn unpack(variant: sys::GDExtensionConstVariantPtr) -> Option<Self> {
        let (kind, mut value) = (Self::kind(), MaybeUninit::<Self>::uninit());
        // SAFETY: the engine fills `value` from a variant of its own type.
        unsafe {
            let unpack = kind.unpack.filter(|_| (kind.type_of)(variant) == kind.number)?;
            unpack(value.as_mut_ptr().cast(), variant.cast_mut());
            Some(value.assume_init())
        }
    }

    /// Writes it over a `variant` that is nil, or has this type.
    #[inline]
    unsafe fn pack(mut self, variant: sys::GDExtensionVariantPtr) {
        if let Some(pack) = Self::kind().pack {
            // SAFETY: the value that it held needs no destructor.
            unsafe { pack(variant.cast(), (&raw mut self).cast()) }
        }
    }
}

macro_rules! raw {
    ($($type:ty: $number:ident),+) => {$(
        // SAFETY: these are the layouts of the engine's pointer calls, in single precision.
        unsafe impl Raw for $type {
            #[inline]
            fn kind() -> &'static Kind {
                // SAFETY: it is first used in a call from the engine, whose interface is loaded by then.
                static KIND: LazyLock<Kind> = LazyLock::new(|| unsafe {
                    Kind {
                        number: sys::$number,
                        type_of: sys::interface_fn!(variant_get_type),
                        unpack: sys::interface_fn!(get_variant_to_type_constructor)(sys::$number),
                        pack: sys::interface_fn!(get_variant_from_type_constructor)(sys::$number),
                    }
                });
                &KIND
            }
        }
    )+};
}
raw!(
    bool: GDEXTENSION_VARIANT_TYPE_BOOL,
    i64: GDEXTENSION_VARIANT_TYPE_INT,
    f64: GDEXTENSION_VARIANT_TYPE_FLOAT,
    Vector2: GDEXTENSION_VARIANT_TYPE_VECTOR2,
    Vector2i: GDEXTENSION_VARIANT_TYPE_VECTOR2I
);

/// Writes each id in place, where `Array::from` would make, move and destroy a variant. If there is no
/// memory, the engine logs that and the array is empty.
pub(crate) fn id_array(ids: &[Vector2i]) -> Array<Vector2i> {
    let mut array = Array::new();
    if !ids.is_empty() && InnerArray::from_outer_typed(&array).resize(ids.len() as i64) == 0 {
        // SAFETY: the array is new, and now holds a variant for each id, side by side.
        unsafe {
            let first =
                sys::interface_fn!(array_operator_index)(array.sys_mut(), 0).cast::<Variant>();
            ids.iter().enumerate().for_each(|(at, id)| id.pack(first.add(at).cast()));
        }
    }
    array
}
