//! Turns miniquad's draws and clears off, by giving it GL functions that do nothing.
//!
//! llvmpipe shades vertices and bins triangles inside the draw call, on the caller's thread, so no
//! clock can tell its work from macroquad's. Uploads and state changes still reach the driver.

#![expect(unsafe_code, reason = "GL functions are looked up and passed as C pointers")]

use std::ffi::{CString, c_char, c_void};
use std::mem::transmute;

use anyhow::{Context, Result};
use macroquad::miniquad::gl::{GLbitfield, GLenum, GLsizei, load_gl_funcs};

type Function = unsafe extern "C" fn();
type Lookup = unsafe extern "C" fn(*const c_char) -> Option<Function>;

extern "C" fn skip_draw(_: GLenum, _: GLsizei, _: GLenum, _: *const c_void, _: GLsizei) {}
extern "C" fn skip_clear(_: GLbitfield) {}

/// Call it on macroquad's thread, which must have a GLX context.
pub fn set_enabled(is_enabled: bool) -> Result<()> {
    // SAFETY: both names end in NUL, and miniquad has loaded this library already. The symbol has
    // the type `Lookup` by the GLX specification, and null becomes `None`.
    let lookup = unsafe {
        let library = libc::dlopen(c"libGL.so.1".as_ptr(), libc::RTLD_LAZY);
        anyhow::ensure!(!library.is_null(), "cannot load libGL.so.1");
        let symbol = libc::dlsym(library, c"glXGetProcAddressARB".as_ptr());
        transmute::<*mut c_void, Option<Lookup>>(symbol).context("libGL has no GLX")?
    };
    // SAFETY: miniquad casts each back to the type of the GL function that it stands in for, which
    // is its own type, before it calls it.
    let [draw, clear] = [skip_draw as *const (), skip_clear as *const ()]
        .map(|function| unsafe { transmute::<*const (), Function>(function) });
    load_gl_funcs(|name| match name {
        "glDrawElementsInstanced" if !is_enabled => Some(draw),
        "glClear" if !is_enabled => Some(clear),
        _ => {
            let name = CString::new(name).ok()?;
            // SAFETY: `name` ends in NUL and outlives the call.
            unsafe { lookup(name.as_ptr()) }
        }
    });
    Ok(())
}
