//! Every public call of the library is bound in C and in JavaScript, or is listed in `unbound.txt`.
//!
//! A call `Type::method` counts as bound if the binding has a function of that name, or if its source
//! makes the call and no other public type has a method of that name.

use std::collections::{BTreeMap, BTreeSet};

use heck::ToSnakeCase;
use syn::visit::{self, Visit};
use syn::{Expr, ImplItem, Item, ItemImpl, Visibility};

use super::syntax::compact;
use crate::workspace::parse_sources;

/// A type, or `maths`, and one of its functions.
type Call = (String, String);

fn public_calls() -> BTreeSet<Call> {
    let root = std::fs::read_to_string(crate::workspace::root().join("crates/wormcast/src/lib.rs"))
        .unwrap();
    let code = root.lines().filter(|line| !line.starts_with("//"));
    let exported: BTreeSet<_> =
        code.flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric())).collect();
    let is_public = |visibility: &Visibility| matches!(visibility, Visibility::Public(_));
    let items = |folder| parse_sources(folder).unwrap().into_iter().flat_map(|file| file.items);
    let mut calls = BTreeSet::new();
    for item in items("crates/wormcast/src") {
        let Item::Impl(block @ ItemImpl { trait_: None, .. }) = item else { continue };
        let owner = type_name(&block);
        for member in block.items.iter().filter(|_| exported.contains(&*owner)) {
            if let ImplItem::Fn(function) = member
                && is_public(&function.vis)
            {
                calls.insert((owner.clone(), function.sig.ident.to_string()));
            }
        }
    }
    for item in items("crates/wormcast/src/maths") {
        if let Item::Fn(function) = item
            && is_public(&function.vis)
        {
            calls.insert(("maths".into(), function.sig.ident.to_string()));
        }
    }
    calls
}

fn type_name(block: &ItemImpl) -> String {
    compact(&block.self_ty).split('<').next().unwrap().to_owned()
}

/// What a binding's source defines and calls.
#[derive(Default)]
struct Binding {
    /// As `wc_terrain_carve`, for JavaScript too.
    defined: BTreeSet<String>,
    methods: BTreeSet<String>,
    paths: BTreeSet<Call>,
}

impl Visit<'_> for Binding {
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.defined.insert(function.sig.ident.to_string());
        visit::visit_item_fn(self, function);
    }

    fn visit_item_impl(&mut self, block: &ItemImpl) {
        for member in &block.items {
            if let ImplItem::Fn(function) = member {
                self.defined.insert(format!(
                    "wc_{}_{}",
                    type_name(block).to_snake_case(),
                    function.sig.ident
                ));
            }
        }
        visit::visit_item_impl(self, block);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::MethodCall(call) => _ = self.methods.insert(call.method.to_string()),
            Expr::Path(path) => {
                let mut names =
                    path.path.segments.iter().rev().map(|segment| segment.ident.to_string());
                self.paths
                    .extend(names.next().zip(names.next()).map(|(method, owner)| (owner, method)));
            }
            _ => {}
        }
        visit::visit_expr(self, expression);
    }
}

fn unbound(folder: &str, calls: &BTreeSet<Call>) -> BTreeSet<String> {
    let mut binding = Binding::default();
    parse_sources(folder).unwrap().iter().for_each(|file| binding.visit_file(file));
    let is_bound = |call @ (owner, method): &Call| {
        let is_unique = calls.iter().filter(|other| other.1 == *method).count() == 1;
        binding.defined.contains(&format!("wc_{}_{method}", owner.to_snake_case()))
            || binding.paths.contains(call)
            || is_unique && binding.methods.contains(method)
    };
    calls
        .iter()
        .filter(|call| !is_bound(call))
        .map(|(owner, method)| format!("{owner}::{method}"))
        .collect()
}

/// Returns the calls that `unbound.txt` lists for each language.
fn listed() -> BTreeMap<&'static str, BTreeSet<String>> {
    let mut listed: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for line in include_str!("unbound.txt")
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        let cells: Vec<_> = line.split('|').map(str::trim).collect();
        let [languages, owner, methods, reason] = cells[..] else {
            panic!("not four cells: {line}")
        };
        assert!(!reason.is_empty(), "no reason: {line}");
        for language in languages.split(' ') {
            listed
                .entry(language)
                .or_default()
                .extend(methods.split(' ').map(|method| format!("{owner}::{method}")));
        }
    }
    listed
}

#[test]
fn every_public_call_is_bound_or_listed() {
    let calls = public_calls();
    let listed = listed();
    let mut faults = Vec::new();
    for (language, folder) in [("C", "crates/wormcast-c/src"), ("JS", "crates/wormcast-js/src")] {
        let (unbound, listed) = (unbound(folder, &calls), &listed[language]);
        faults.extend(unbound.difference(listed).map(|call| format!("{language} lacks {call}")));
        faults.extend(
            listed.difference(&unbound).map(|call| format!("{language} need not list {call}")),
        );
    }
    assert!(faults.is_empty(), "bind these, or change unbound.txt:\n{}", faults.join("\n"));
}
