//! Makes a material that runs on the desktop run in browsers too. No line moves.

use naga::AddressSpace;

/// Only browsers refuse a sample inside an `if`, as WGSL asks unless told otherwise.
const ANY_CONTROL_FLOW: &str = "diagnostic(off, derivative_uniformity);";
/// WebGL2 takes a uniform struct only if its size is a multiple of this.
const UNIFORM_BYTES: u32 = 16;

/// `module` is what `parse` makes of `source`, which starts where the module's text does.
pub fn portable(
    source: &str,
    module: &naga::Module,
    parse: impl Fn(&str) -> Option<naga::Module>,
) -> String {
    let padded = padded(source, module, parse);
    let source = padded.as_deref().unwrap_or(source);
    // The source has a directive of its own, and the only kind is this one.
    let is_settled = module.diagnostic_filter_leaf.is_some();
    format!("{}{source}", if is_settled { "" } else { ANY_CONTROL_FLOW })
}

/// With the first member of its uniform struct aligned, which rounds the struct's size up and
/// moves no member.
fn padded(
    source: &str,
    module: &naga::Module,
    parse: impl Fn(&str) -> Option<naga::Module>,
) -> Option<String> {
    let declaration = module.types.get_span(unpadded_uniform(module)?).to_range()?;
    let text = source.get(declaration.clone())?;
    // A brace may also be in a comment, so the parser has the last word.
    let braces = text.match_indices('{').map(|(at, _)| source.split_at(declaration.start + at + 1));
    let mut tries = braces.map(|(head, rest)| format!("{head}@align({UNIFORM_BYTES}) {rest}"));
    tries.find(|source| parse(source).is_some_and(|module| unpadded_uniform(&module).is_none()))
}

fn unpadded_uniform(module: &naga::Module) -> Option<naga::Handle<naga::Type>> {
    let globals = module.global_variables.iter().map(|(_, global)| global);
    let mut types = globals.filter(|global| global.space == AddressSpace::Uniform).map(|g| g.ty);
    types.find(|ty| !module.types[*ty].inner.size(module.to_ctx()).is_multiple_of(UNIFORM_BYTES))
}
