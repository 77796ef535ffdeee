//! Registers a method as `#[func]` would, but with a direct way in for the usual arguments.
//!
//! A `#[func]` borrows its object through several mutexes and a condition variable, which takes ten times as long as
//! reading or setting a cell.

/// Registers `$method`, a function of the grid's lock and an id. It either takes a value too, which may also come as
/// `$other`, or gives one.
macro_rules! register {
    ($method:ident(id $(, $name:ident: $value:ty $(= $default:expr)? $(; or $other:ty)?)?) $(-> $result:ty)?) => {{
        use godot::private::{CallContext, Signature, handle_fallible_varcall};
        use godot::register::{info::MethodFlags, private::method::ClassMethodInfo};
        use godot::sys;
        use $crate::grid::instances::{Instance, shared};
        use $crate::raw::Raw;

        type Params = (Vector2i, $($value)?);
        #[allow(unused_parens, reason = "with no result, they are the unit type")]
        type Answer = ($($result)?);

        #[inline]
        unsafe fn call(instance: Instance, (id, $($name)?): Params) -> Answer {
            // The `godot` crate's hook logs any panic.
            // SAFETY: the engine keeps the grid alive during a call.
            let answer = std::panic::catch_unwind(|| $method(unsafe { shared(instance) }, id, $($name)?).or_report());
            answer.unwrap_or_default()
        }

        unsafe extern "C" fn typed(
            _: *mut std::ffi::c_void,
            instance: Instance,
            args: *const sys::GDExtensionConstTypePtr,
            _result: sys::GDExtensionTypePtr,
        ) {
            // SAFETY: the arguments and the result have the registered types.
            unsafe {
                let _answer = call(instance, (*(*args).cast(), $(*(*args.add(1)).cast::<$value>())?));
                $(_result.cast::<$result>().write(_answer);)?
            }
        }

        unsafe extern "C" fn untyped(
            _: *mut std::ffi::c_void,
            instance: Instance,
            args: *const sys::GDExtensionConstVariantPtr,
            count: sys::GDExtensionInt,
            result: sys::GDExtensionVariantPtr,
            error: *mut sys::GDExtensionCallError,
        ) {
            // SAFETY: the engine passes `count` variants, and a result that is nil.
            unsafe {
                let usual = || {
                    let args = std::slice::from_raw_parts(args, (count > 0).then_some(count as usize)?);
                    let mut args = args.iter().copied();
                    let params = (Vector2i::unpack(args.next()?)?, $(match args.next() {
                        Some(value) => <$value>::unpack(value)$(.or_else(|| Some(<$other>::unpack(value)? as f64)))?,
                        None => None$(.or(Some($default)))?,
                    }?)?);
                    args.next().is_none().then_some(params)
                };
                if let Some(params) = usual() {
                    let _answer = call(instance, params);
                    $(<$result>::pack(_answer, result);)?
                    (*error).error = sys::GDEXTENSION_CALL_OK;
                    return;
                }
                // The `godot` crate converts other types, or says what is wrong.
                let context = CallContext::func("GridtrailGrid2D", stringify!($method));
                handle_fallible_varcall(&context, &mut *error, || {
                    let defaults = [$($($default.to_variant())?)?];
                    Signature::<Params, Answer>::in_varcall(instance, &context, args, count, &defaults, result, error, call)
                });
            }
        }

        // SAFETY: both functions take `Params`, and give an `Answer`.
        let method = unsafe {
            ClassMethodInfo::from_signature::<GridtrailGrid2D, Params, Answer>(
                stringify!($method).into(),
                Some(untyped),
                Some(typed),
                MethodFlags::NORMAL,
                &["id", $(stringify!($name))?],
                vec![$($($default.to_variant())?)?],
            )
        };
        method.register_extension_class_method();
    }};
}
pub(super) use register;
