//! The Python module: enums, named tuples, structs and handles, with the calls as their methods.
//! What it rests on is written by hand, in `crates/wormcast-c/package/python`.

mod method;
mod names;
mod types;

use anyhow::{Context, Result};

use super::call::Call;
use super::interface::{Function, Interface, Struct, Variable};
use super::syntax::indented;
use names::{class_name, docstring, kind};

const HEADING: &str = r#""""Generated from the C declarations: do not edit."""

from __future__ import annotations

import ctypes as _c
import enum as _enum
import os as _os
from collections import abc as _abc
from dataclasses import dataclass as _dataclass
from typing import Any, NamedTuple

from . import _kinds, _library, _lists, _objects, _tuples
from ._lists import Buffer
from ._tuples import Numbers
"#;

/// The one call that takes a dictionary.
const READ_FOLDER: &str = r#"@staticmethod
def read_folder(files: _abc.Mapping[str, Buffer], loader: Loader | None = None) -> Terrain:
    """Reads files that make one map together, given by name."""
    _files, _made = _lists.write_files(files), _c.c_void_p()
    _loader = None if loader is None else _c.byref(_Loader.write(loader, "loader"))
    _library.check(_wc_terrain_read_folder(_files, len(_files), _loader, _c.byref(_made)))
    return _Terrain.take(_made)
"#;

pub fn module(interface: &Interface) -> Result<String> {
    let calls = Call::all(interface)?;
    let members_of = |owner: Option<&str>| {
        let mut members = Vec::new();
        for call in calls.iter().filter(|call| call.owner == owner) {
            members
                .extend(method::all(interface, call).with_context(|| call.function.name.clone())?);
        }
        members.extend((owner == Some("WcTerrain")).then(|| READ_FOLDER.to_owned()));
        anyhow::Ok(members)
    };

    let mut exported = Vec::new();
    let mut parts = Vec::new();
    for own in interface.enums.iter().filter(|own| own.name != "WcStatus") {
        exported.push(class_name(&own.name));
        parts.push(types::constants(interface, own));
    }
    for own in in_order_of_need(interface) {
        let (heading, fields, ending) = types::declaration(interface, own);
        let members = [vec![docstring(&own.doc), fields], members_of(Some(&own.name))?].concat();
        exported.push(class_name(&own.name));
        parts.push(format!("{heading}\n{}\n\n{ending}", indented(&members.join("\n"))));
    }
    exported.extend(calls.iter().filter(|call| call.owner.is_none()).map(|call| call.name));
    parts.extend(members_of(None)?);
    parts.push(types::CONVEX.to_owned());
    parts.push(interface.functions.iter().map(binding).collect());
    Ok(format!("{HEADING}\n__all__ = {exported:?}\n\n\n{}", parts.join("\n\n")))
}

/// Returns the types that users see, each after those that its fields have.
fn in_order_of_need(interface: &Interface) -> Vec<&Struct> {
    fn depth(interface: &Interface, own: &Struct) -> usize {
        let inner = own.fields.iter().filter_map(|field| interface.find_type(&field.base));
        inner.filter(|_| !own.is_handle).map(|inner| depth(interface, inner) + 1).max().unwrap_or(0)
    }
    let is_seen = |own: &&Struct| !["WcBytes", "WcConvex", "WcFile"].contains(&&*own.name);
    let mut types: Vec<_> = interface.types.iter().filter(is_seen).collect();
    types.sort_by_key(|own| depth(interface, own));
    types
}

fn binding(function: &Function) -> String {
    let ctype = |own: &Variable| match &*own.base {
        _ if !own.pointers.is_empty() => "_c.c_void_p".to_owned(),
        "usize" => "_c.c_size_t".to_owned(),
        "WcStatus" => "_c.c_int32".to_owned(),
        base => format!("{}.ctype", kind(base)),
    };
    let types: Vec<_> = [function.result.as_ref().map_or("None".into(), ctype)]
        .into_iter()
        .chain(function.parameters.iter().map(ctype))
        .collect();
    format!(
        "_{0}: _abc.Callable[..., Any] = _library.bind(\"{0}\", {1})\n",
        function.name,
        types.join(", ")
    )
}
